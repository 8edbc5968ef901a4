/**
 * Whether a crawler could have read the robots.txt that judges it, from the log's fetches of it.
 */
@NullMarked
package logaudit.judge.delivery;

import org.jspecify.annotations.NullMarked;
