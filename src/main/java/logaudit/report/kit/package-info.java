/** What every report is written with. Text from a log reaches output only through these classes. */
@NullMarked
package logaudit.report.kit;

import org.jspecify.annotations.NullMarked;
