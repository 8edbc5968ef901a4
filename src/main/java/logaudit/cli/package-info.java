/** Options, wiring and exit status. */
@NullMarked
package logaudit.cli;

import org.jspecify.annotations.NullMarked;
