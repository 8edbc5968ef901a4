/** Parses a robots.txt, selects a group, matches a URL, lints; versions over time. */
@NullMarked
package logaudit.robots;

import org.jspecify.annotations.NullMarked;
