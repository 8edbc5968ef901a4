/** The audit's result, from which every format is written. */
@NullMarked
package logaudit.audit.result;

import org.jspecify.annotations.NullMarked;
