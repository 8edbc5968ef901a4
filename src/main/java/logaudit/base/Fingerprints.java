package logaudit.base;

import java.util.SplittableRandom;

/**
 * Numbers by which caches know a text without comparing it. Their keys are drawn anew in each
 * process, so nobody who writes into a log can choose a text with another's fingerprint. No result
 * may therefore depend on a fingerprint's value. Its top bits pick a cache's slot.
 */
public final class Fingerprints {
  // In an array, since the JVM's quick compiler spends four instructions on each use of a constant.
  private static final long[] NUMBERS = {0, 0, 0, 0, 0x0101_0101_0101_0101L};

  /** The numbers before this one are the keys, one for each half of two words. */
  private static final int ONES = 4;

  private static final int STEP = 2 * Long.BYTES;

  static {
    SplittableRandom random = new SplittableRandom();
    for (int key = 0; key < ONES; key++) {
      NUMBERS[key] = random.nextLong() | 1;
    }
  }

  /** That of the text which was scanned last. */
  public long last;

  public static long of(byte[] bytes, int from, int to) {
    long key0 = NUMBERS[0];
    long key1 = NUMBERS[1];
    long key2 = NUMBERS[2];
    long key3 = NUMBERS[3];
    long sum = key1;
    int at = from;
    for (; at <= to - STEP; at += STEP) {
      long second = Bytes.word(bytes, at + Long.BYTES);
      sum = fold(weigh(sum ^ Bytes.word(bytes, at), key0, key1) + weigh(second, key2, key3));
    }
    int middle = at + Long.BYTES;
    long first = at < to ? Bytes.lastWord(bytes, at, Math.min(to, middle)) : 0;
    long second = middle < to ? Bytes.lastWord(bytes, middle, to) : 0;
    return fold(weigh(sum ^ first, key0, key1) + weigh(second, key2, key3)) + key0 * (to - from);
  }

  private static long weigh(long word, long low, long high) {
    return word * low + (word >>> Integer.SIZE) * high;
  }

  private static long fold(long sum) {
    return sum ^ sum >>> Integer.SIZE;
  }

  /**
   * Takes printable ASCII up to the first quote or backslash, and returns where that ends. Such an
   * end must lie at least two words before the array's.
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
    long key0 = NUMBERS[0];
    long key1 = NUMBERS[1];
    long key2 = NUMBERS[2];
    long key3 = NUMBERS[3];
    long sum = key1;
    for (int at = from; ; at += STEP) {
      long second = Bytes.word(bytes, at + Long.BYTES);
      long first = Bytes.word(bytes, at);
      long stops = ((first ^ flip) - least) | ((first ^ backslashes) - ones);
      long later = ((second ^ flip) - least) | ((second ^ backslashes) - ones);
      if (((stops | later) & Bytes.TOPS) != 0) {
        stops &= Bytes.TOPS;
        later &= Bytes.TOPS;
        // All ones if the first word is whole. A branch on that could not be predicted.
        long whole = before(stops) >> (Long.SIZE - 1);
        int end = at + Bytes.firstHit(stops | (later & whole)) + ((int) whole & Long.BYTES);
        first &= before(stops);
        second &= whole & before(later);
        last =
            fold(weigh(sum ^ first, key0, key1) + weigh(second, key2, key3)) + key0 * (end - from);
        return end;
      }
      sum = fold(weigh(sum ^ first, key0, key1) + weigh(second, key2, key3));
    }
  }

  /** A mask of the bytes before the first stop. */
  private static long before(long stops) {
    return ((stops & -stops) >>> 7) - 1;
  }
}
