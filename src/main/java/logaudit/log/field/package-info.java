/** One field's text to its value, and the table that says which key holds which field. */
@NullMarked
package logaudit.log.field;

import org.jspecify.annotations.NullMarked;
