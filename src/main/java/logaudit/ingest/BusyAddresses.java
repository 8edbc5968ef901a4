package logaudit.ingest;

import java.util.Arrays;
import logaudit.base.Mergeable;

/**
 * Lines and bytes by groups of addresses, noted while reading. It errs only by holding too many.
 */
public final class BusyAddresses implements Mergeable<BusyAddresses> {
  private static final int BITS = 12;

  /** A quarter of what makes a client heavy, since others' requests may leave more lines. */
  private static final int LINES_ONE_IN = 400;

  private static final int BYTES_ONE_IN = 80;

  /** For each group its lines and its bytes. */
  private final long[] sums = new long[2 << BITS];

  private final long[] busy = new long[(1 << BITS) / Long.SIZE];

  /**
   * Pairs of a client and a size. Each addition waits for memory; made in a row, they all wait at
   * once.
   */
  private final long[] waiting = new long[2 * 128];

  private int waitingWords;

  void add(long client, long size) {
    waiting[waitingWords] = client;
    waiting[waitingWords + 1] = size;
    waitingWords += 2;
    if (waitingWords == waiting.length) {
      addWaiting();
    }
  }

  private void addWaiting() {
    long[] all = sums;
    long[] pairs = waiting;
    for (int pair = waitingWords - 2; pair >= 0; pair -= 2) {
      int at = 2 * groupOf(pairs[pair]);
      all[at]++;
      all[at + 1] += Math.max(0, pairs[pair + 1]);
    }
    waitingWords = 0;
  }

  @Override
  public void merge(BusyAddresses other) {
    other.addWaiting();
    Arrays.setAll(sums, at -> sums[at] + other.sums[at]);
  }

  /** Call it once all is read. */
  public BusyAddresses concluded() {
    addWaiting();
    long[] all = new long[2];
    for (int at = 0; at < sums.length; at++) {
      all[at % 2] += sums[at];
    }
    for (int group = 0; group < 1 << BITS; group++) {
      if (sums[2 * group] > all[0] / LINES_ONE_IN || sums[2 * group + 1] > all[1] / BYTES_ONE_IN) {
        busy[group / Long.SIZE] |= 1L << group;
      }
    }
    return this;
  }

  public boolean contains(long client) {
    return (busy[groupOf(client) / Long.SIZE] & (1L << groupOf(client))) != 0;
  }

  private static int groupOf(long client) {
    return (int) (client >>> (Long.SIZE - BITS));
  }
}
