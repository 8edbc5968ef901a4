/** Files, compression and formats to log lines. */
@NullMarked
package logaudit.log;

import org.jspecify.annotations.NullMarked;
