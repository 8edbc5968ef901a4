package logaudit.base;

import java.util.SplittableRandom;

/**
 * Numbers by which caches know a text without comparing it. Their keys are drawn anew in each
 * process, so nobody who writes into a log can choose a text with another's fingerprint. No result
 * may therefore depend on a fingerprint's value. Its top bits pick a cache's slot.
 */
public final class Fingerprints {
  // In an array, since the JVM's quick compiler spends four instructions on each use of a constant.
  private static final long[] NUMBERS;
  private static final int LOW_KEY = 0;
  private static final int HIGH_KEY = 1;
  private static final int ONES = 2;

  static {
    SplittableRandom random = new SplittableRandom();
    NUMBERS = new long[] {random.nextLong() | 1, random.nextLong() | 1, 0x0101_0101_0101_0101L};
  }

  /** That of the text which was scanned last. */
  public long last;

  public static long of(byte[] bytes, int from, int to) {
    long low = NUMBERS[LOW_KEY];
    long high = NUMBERS[HIGH_KEY];
    long sum = high;
    int at = from;
    for (int end = to - Long.BYTES; at <= end; at += Long.BYTES) {
      sum = mix(sum ^ Bytes.word(bytes, at), low, high);
    }
    long rest = at < to ? Bytes.lastWord(bytes, at, to) : 0;
    return mix(sum ^ rest, low, high) + low * (to - from);
  }

  private static long mix(long word, long low, long high) {
    long sum = word * low + (word >>> Integer.SIZE) * high;
    return sum ^ sum >>> Integer.SIZE;
  }

  /**
   * Takes printable ASCII up to the first quote or backslash, and returns where that ends. Such an
   * end must lie at least a word before the array's.
   */
  public int scanText(byte[] bytes, int from) {
    // Flipping that bit puts the quote below the space, beside the control characters.
    return scan(bytes, from, 2, '!');
  }

  /** The same, but a space or an exclamation mark ends it too. */
  public int scanWord(byte[] bytes, int from) {
    return scan(bytes, from, 0, '#');
  }

  private int scan(byte[] bytes, int from, int flipped, char leastByte) {
    long ones = NUMBERS[ONES];
    long flip = ones * flipped;
    long least = ones * leastByte;
    long backslashes = ones * '\\';
    long low = NUMBERS[LOW_KEY];
    long high = NUMBERS[HIGH_KEY];
    long sum = high;
    for (int at = from; ; at += Long.BYTES) {
      long word = Bytes.word(bytes, at);
      long stops = (((word ^ flip) - least) | ((word ^ backslashes) - ones)) & Bytes.TOPS;
      if (stops != 0) {
        int end = at + Bytes.firstHit(stops);
        long before = ((stops & -stops) >>> 7) - 1;
        last = mix(sum ^ (word & before), low, high) + low * (end - from);
        return end;
      }
      sum = mix(sum ^ word, low, high);
    }
  }
}
