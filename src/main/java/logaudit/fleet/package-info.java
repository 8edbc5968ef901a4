/** Fleets: many addresses with a browser's header that act as one program. */
@NullMarked
package logaudit.fleet;

import org.jspecify.annotations.NullMarked;
