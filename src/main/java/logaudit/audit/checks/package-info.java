/** The questions that the audit puts to the traffic. Each is one class. */
@NullMarked
package logaudit.audit.checks;

import org.jspecify.annotations.NullMarked;
