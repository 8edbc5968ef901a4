/** The results of compare, whatif, fix and block. */
@NullMarked
package logaudit.report.change;

import org.jspecify.annotations.NullMarked;
