/** The audit and its evidence as text, HTML and CSV. */
@NullMarked
package logaudit.report.audit;

import org.jspecify.annotations.NullMarked;
