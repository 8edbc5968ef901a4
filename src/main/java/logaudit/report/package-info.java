/** Results to text, JSON, CSV and HTML. It computes nothing. */
@NullMarked
package logaudit.report;

import org.jspecify.annotations.NullMarked;
