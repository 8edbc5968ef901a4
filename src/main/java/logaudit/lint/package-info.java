/** Mistakes in a robots.txt, found without a log. */
@NullMarked
package logaudit.lint;

import org.jspecify.annotations.NullMarked;
