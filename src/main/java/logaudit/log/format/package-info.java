/** One layout's text to lines: a parser for each syntax, and the readers that drive them. */
@NullMarked
package logaudit.log.format;

import org.jspecify.annotations.NullMarked;
