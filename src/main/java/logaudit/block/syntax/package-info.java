/** A block's rules in each server's own configuration language. */
@NullMarked
package logaudit.block.syntax;

import org.jspecify.annotations.NullMarked;
