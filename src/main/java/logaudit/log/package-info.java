/** LOG arguments to open logs. */
@NullMarked
package logaudit.log;

import org.jspecify.annotations.NullMarked;
