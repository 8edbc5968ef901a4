/** Edits of a robots.txt: writing one, and trying one on the log's traffic. */
@NullMarked
package logaudit.change.edit;

import org.jspecify.annotations.NullMarked;
