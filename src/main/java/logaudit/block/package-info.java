/** Which requests a server should refuse, replayed against the log to show that it harms nobody. */
@NullMarked
package logaudit.block;

import org.jspecify.annotations.NullMarked;
