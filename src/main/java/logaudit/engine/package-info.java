/** Threads, partitions and spilling, and the order of the passes. It holds no domain rule. */
@NullMarked
package logaudit.engine;

import org.jspecify.annotations.NullMarked;
