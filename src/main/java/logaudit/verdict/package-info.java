/** What one robots.txt means for one crawler, given that crawler's policy. */
@NullMarked
package logaudit.verdict;

import org.jspecify.annotations.NullMarked;
