/** The list of single requests behind a figure. */
@NullMarked
package logaudit.evidence;

import org.jspecify.annotations.NullMarked;
