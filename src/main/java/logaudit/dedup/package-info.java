/** Lines to requests: learns the server layers, then folds their copies and the fallbacks. */
@NullMarked
package logaudit.dedup;

import org.jspecify.annotations.NullMarked;
