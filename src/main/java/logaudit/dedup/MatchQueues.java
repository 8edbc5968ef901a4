package logaudit.dedup;

import java.util.Arrays;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Queues of lines that wait for a partner, one queue for each key. Lines are added and sought in
 * time order, so each is passed only a few times and a hot URL stays linear.
 */
final class MatchQueues {
  private static final int MAX_PASSED_OVER = 64;

  private long[] keys = new long[0];
  private @Nullable Line[] heads = new Line[0];
  private @Nullable Line[] tails = new Line[0];
  private int mask;

  /** Empties the queues and makes room for this many lines. */
  void reset(int lines) {
    int slots = Integer.highestOneBit(Math.max(1, lines)) * 4;
    if (slots > keys.length) {
      keys = new long[slots];
      heads = new Line[slots];
      tails = new Line[slots];
    } else {
      Arrays.fill(keys, 0, slots, 0);
    }
    mask = slots - 1;
  }

  void add(long key, Line line) {
    int slot = slot(key);
    Line tail = keys[slot] == 0 || heads[slot] == null ? null : tails[slot];
    keys[slot] = key | 1;
    line.nextWaiting = null;
    if (tail == null) {
      heads[slot] = line;
    } else {
      tail.nextWaiting = line;
    }
    tails[slot] = line;
  }

  /** Removes the earliest line in the time range for which {@code fits(line, seeker)} holds. */
  @Nullable Line take(long key, long from, long to, Line seeker, BiPredicate<Line, Line> fits) {
    return find(key, from, to, seeker, fits, true);
  }

  /** The same, but leaves the line for others to find too. */
  @Nullable Line peek(long key, long from, long to, Line seeker, BiPredicate<Line, Line> fits) {
    return find(key, from, to, seeker, fits, false);
  }

  private @Nullable Line find(
      long key, long from, long to, Line seeker, BiPredicate<Line, Line> fits, boolean remove) {
    int slot = slot(key);
    Line line = keys[slot] == 0 ? null : heads[slot];
    while (line != null && line.start < from) {
      line = line.nextWaiting;
    }
    heads[slot] = line;
    Line before = null;
    for (int passed = 0; line != null && line.start <= to && passed < MAX_PASSED_OVER; passed++) {
      if (fits.test(line, seeker)) {
        if (remove) {
          unlink(slot, before, line);
        }
        return line;
      }
      before = line;
      line = line.nextWaiting;
    }
    return null;
  }

  private void unlink(int slot, @Nullable Line before, Line line) {
    if (before == null) {
      heads[slot] = line.nextWaiting;
    } else {
      before.nextWaiting = line.nextWaiting;
    }
    if (line.nextWaiting == null) {
      tails[slot] = before;
    }
  }

  // The lowest bit of a stored key marks the slot as used.
  private int slot(long key) {
    int slot = (int) (key >>> 33) & mask;
    while (keys[slot] != 0 && keys[slot] != (key | 1)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
