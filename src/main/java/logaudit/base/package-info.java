/** Values and plumbing that several packages share. It knows nothing of the others. */
@NullMarked
package logaudit.base;

import org.jspecify.annotations.NullMarked;
