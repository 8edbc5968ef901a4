/** The cron job: keeps what the logs said, and audits each day that new lines touch. */
@NullMarked
package logaudit.nightly;

import org.jspecify.annotations.NullMarked;
