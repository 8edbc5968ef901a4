/** What a reader gives, whatever the format: the line, and the source that it comes from. */
@NullMarked
package logaudit.log.line;

import org.jspecify.annotations.NullMarked;
