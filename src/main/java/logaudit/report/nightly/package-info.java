/** The nightly job's index, day pages and metrics. */
@NullMarked
package logaudit.report.nightly;

import org.jspecify.annotations.NullMarked;
