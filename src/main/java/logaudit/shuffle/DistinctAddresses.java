package logaudit.shuffle;

import java.util.Arrays;
import logaudit.base.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct addresses on the heap while they fit the budget. Past that, each full table is
 * spilled in shards by hash, and the shards are counted one at a time off the heap.
 */
public final class DistinctAddresses implements AddressCounter {
  private static final int FIRST_SLOTS = 16;

  private final Budget budget;
  private final TempFolder temp;

  /** Open addressing over pairs of longs. No address is 0 and 0, so that marks a free slot. */
  private long[] table = new long[2 * FIRST_SLOTS];

  private int size;
  private @Nullable OffHeapCount overflow;

  public DistinctAddresses(Budget budget, TempFolder temp) {
    this.budget = budget;
    this.temp = temp;
  }

  @Override
  public void add(long high, long low) {
    if (insert(table, high, low) && ++size * 4 > table.length) {
      makeRoom();
    }
  }

  private static boolean insert(long[] table, long high, long low) {
    int mask = table.length - 2;
    for (int at = (int) Hashes.of(high, low) & mask; ; at = (at + 2) & mask) {
      if (table[at + 1] == low && table[at] == high) {
        return false;
      }
      if ((table[at] | table[at + 1]) == 0) {
        table[at] = high;
        table[at + 1] = low;
        return true;
      }
    }
  }

  private void makeRoom() {
    if (size >= budget.heapAddresses()) {
      spill();
      return;
    }
    long[] larger = new long[2 * table.length];
    for (int at = 0; at < table.length; at += 2) {
      if ((table[at] | table[at + 1]) != 0) {
        insert(larger, table[at], table[at + 1]);
      }
    }
    table = larger;
  }

  private OffHeapCount spill() {
    if (overflow == null) {
      overflow = new OffHeapCount(temp);
    }
    overflow.add(table);
    Arrays.fill(table, 0);
    size = 0;
    return overflow;
  }

  @Override
  public long drain() {
    long count = overflow == null ? size : spill().count();
    overflow = null;
    table = new long[2 * FIRST_SLOTS];
    size = 0;
    return count;
  }
}
