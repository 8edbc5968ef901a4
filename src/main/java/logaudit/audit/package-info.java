/** The audit: its list of checks, and the counts that every report has. */
@NullMarked
package logaudit.audit;

import org.jspecify.annotations.NullMarked;
