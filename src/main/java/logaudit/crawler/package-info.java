/** The crawler table, who a user agent claims to be, and whether an address agrees. */
@NullMarked
package logaudit.crawler;

import org.jspecify.annotations.NullMarked;
