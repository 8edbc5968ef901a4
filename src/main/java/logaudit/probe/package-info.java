/** Asks a live site for one URL as a crawler would, and says what the crawler meets. */
@NullMarked
package logaudit.probe;

import org.jspecify.annotations.NullMarked;
