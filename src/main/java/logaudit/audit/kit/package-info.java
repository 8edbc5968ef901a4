/** What a check is, how checks are run, and the tools that they share. */
@NullMarked
package logaudit.audit.kit;

import org.jspecify.annotations.NullMarked;
