/** Whether an address bears out the crawler that its user agent names. */
@NullMarked
package logaudit.identity;

import org.jspecify.annotations.NullMarked;
