/** Requests to verdicts, tallies and findings. */
@NullMarked
package logaudit.audit;

import org.jspecify.annotations.NullMarked;
