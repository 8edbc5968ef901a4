package logaudit.shuffle;

import java.util.Arrays;

/**
 * Sorts the offsets of entries by their sort words. Each step buckets a range by the top bits in
 * which its words differ, so hashes and times both take only a few linear passes. One sort by
 * insertion then orders each run of small buckets.
 */
final class RadixSort {
  private static final int SMALL = 12;
  private static final int MAX_BITS = 13;

  /** Each step uses up at least four bits of one word. */
  private static final int MAX_STEPS = Entry.SORT_WORDS * Long.SIZE / 4;

  private final int[][] bucketEnds = new int[MAX_STEPS + 1][0];

  // The offsets that are being bucketed, and of each the word that decides at present.
  private int[] offsets = {};
  private long[] words = {};

  void sort(long[] entries, int[] order, int from, int to) {
    if (to - from <= SMALL) {
      insertionSort(entries, order, from, to);
      return;
    }
    if (to - from > offsets.length) {
      offsets = new int[(to - from) + (to - from) / 2];
      words = new long[offsets.length];
    }
    sort(entries, order, from, to, 1, 0);
  }

  private void sort(long[] entries, int[] order, int from, int to, int word, int step) {
    long[] values = words;
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int at = from; at < to; at++) {
      long value = entries[order[at] + word];
      values[at - from] = value;
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    if (least == most) {
      if (word < Entry.SORT_WORDS) {
        sort(entries, order, from, to, word + 1, step);
      }
      return;
    }
    int bits = Math.min(MAX_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - bits);
    int buckets = (int) ((most - least) >>> shift) + 1;
    if (bucketEnds[step].length < buckets) {
      bucketEnds[step] = new int[1 << bits];
    }
    int[] ends = bucketEnds[step];
    Arrays.fill(ends, 0, buckets, 0);
    int largest = distribute(order, from, to - from, least, shift, ends, buckets);
    int unsorted = from;
    for (int at = 0, start = from; largest > SMALL && at < buckets; start = ends[at++]) {
      if (ends[at] - start > SMALL) {
        insertionSort(entries, order, unsorted, start);
        sort(
            entries,
            order,
            start,
            ends[at],
            shift == 0 ? Math.min(word + 1, Entry.SORT_WORDS) : word,
            step + 1);
        unsorted = ends[at];
      }
    }
    insertionSort(entries, order, unsorted, to);
  }

  /** Returns the size of the largest bucket. */
  private int distribute(
      int[] order, int from, int count, long least, int shift, int[] ends, int buckets) {
    long[] values = words;
    int[] before = offsets;
    for (int at = 0; at < count; at++) {
      before[at] = order[from + at];
      ends[(int) ((values[at] - least) >>> shift)]++;
    }
    int largest = 0;
    for (int bucket = 0, start = from; bucket < buckets; bucket++) {
      int size = ends[bucket];
      largest = size > largest ? size : largest;
      ends[bucket] = start;
      start += size;
    }
    for (int at = 0; at < count; at++) {
      order[ends[(int) ((values[at] - least) >>> shift)]++] = before[at];
    }
    return largest;
  }

  private static void insertionSort(long[] entries, int[] order, int from, int to) {
    for (int next = from + 1; next < to; next++) {
      int offset = order[next];
      int at = next;
      for (long first = entries[offset + 1]; at > from; at--) {
        int other = order[at - 1];
        long its = entries[other + 1];
        if (its < first || (its == first && Entry.precedes(entries, other, offset))) {
          break;
        }
        order[at] = other;
      }
      order[at] = offset;
    }
  }
}
