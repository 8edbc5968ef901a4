/** Requests to verdicts: who called, which robots.txt was in force, and what it says. */
@NullMarked
package logaudit.judge;

import org.jspecify.annotations.NullMarked;
