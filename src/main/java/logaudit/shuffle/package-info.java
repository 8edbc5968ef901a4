/**
 * Threads, partitions, sorting and spilling. It moves records and knows nothing of their meaning.
 */
@NullMarked
package logaudit.shuffle;

import org.jspecify.annotations.NullMarked;
