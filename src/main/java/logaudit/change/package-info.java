/**
 * Changing robots.txt with proof: try an edit, correct the file, measure the result, enforce it.
 */
@NullMarked
package logaudit.change;

import org.jspecify.annotations.NullMarked;
