package logaudit.shuffle;

import java.io.Serializable;

/**
 * How much memory each part of a run may take. None of it changes a result.
 *
 * @param heldBytes records kept in memory, by all threads, before the rest is spilled
 * @param sortBytes records that one thread sorts at once
 * @param blockBytes what one thread gathers for one partition
 * @param heapAddresses distinct addresses that one counter holds on the heap
 */
public record Budget(int threads, long heldBytes, int sortBytes, int blockBytes, int heapAddresses)
    implements Serializable {

  /** More threads than this wait on the reading, and only cost memory. */
  public static final int MAX_THREADS = 8;

  private static final int MB = 1 << 20;

  public static Budget of(int wanted) {
    int threads = Math.min(wanted, MAX_THREADS);
    int shares = Math.max(2, threads);
    return new Budget(
        threads,
        160L * MB,
        48 * MB / shares,
        24 * MB / Cursor.PARTITIONS / shares,
        (1 << 18) / shares);
  }
}
