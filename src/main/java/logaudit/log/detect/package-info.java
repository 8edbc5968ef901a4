/** Which layout a file has: known ones are tried on its head, and others inferred from values. */
@NullMarked
package logaudit.log.detect;

import org.jspecify.annotations.NullMarked;
