/** The table of known crawlers, and who a user agent claims to be. */
@NullMarked
package logaudit.crawler;

import org.jspecify.annotations.NullMarked;
