/** Forbidden requests before and after a change, with the statistics of the difference. */
@NullMarked
package logaudit.change.compare;

import org.jspecify.annotations.NullMarked;
