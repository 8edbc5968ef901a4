/**
 * The cron job: audits each day that new lines bear on, writes its pages, and says what is new.
 * {@link logaudit.nightly.Night} has the order of the steps.
 */
@NullMarked
package logaudit.nightly;

import org.jspecify.annotations.NullMarked;
