/** Parses a robots.txt, selects a group and matches a URL; versions over time. */
@NullMarked
package logaudit.robots;

import org.jspecify.annotations.NullMarked;
