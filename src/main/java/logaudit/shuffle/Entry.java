package logaudit.shuffle;

import logaudit.base.Bytes;

/**
 * The layout of a block, which is a run of words. It holds keys and records, and each record points
 * back to a key in the same block. So a URL's text is stored once for many lines, and yet any block
 * can be read alone.
 *
 * <pre>
 * key      header, hash, the text
 * record   header, three words that it sorts by, its payload
 * header   1 bit: it is a key; 22: its words; 19: the way back to its key; and then
 *          a record's  1: it has a twin; 21: its tag
 *          a key's     19: its facts; 3: the bytes that its text's last word has to spare
 * </pre>
 *
 * <p>Two layers log a request in nearly the same words. Such a twin takes one more word at the end
 * of the record that sorts first, and a {@link Cursor} gives it as a record of its own. That word
 * holds the twin's upper half of the payload's first word, and its distance in time and position.
 */
final class Entry {
  static final long KEY = Long.MIN_VALUE;
  static final int KEY_WORDS = 2;
  static final int SORT_WORDS = 3;
  static final int RECORD_WORDS = 1 + SORT_WORDS;
  static final int LINK_SHIFT = 22;
  static final int LENGTH_SHIFT = 41;
  static final int MAX_LINK = (1 << (LENGTH_SHIFT - LINK_SHIFT)) - 1;

  static final long HAS_TWIN = 1L << (LINK_SHIFT - 1);

  /** Twins' times agree in these low bits, and lie less than 4,096 such steps apart. */
  static final int TWIN_TIME_SHIFT = 14;

  private static final int TWIN_TIME_BITS = 12;
  private static final int TWIN_POSITION_BITS = Integer.SIZE - TWIN_TIME_BITS;
  private static final long UPPER_HALF = -1L << Integer.SIZE;

  private Entry() {}

  static int length(long header) {
    return (int) (header >>> LENGTH_SHIFT) & 0x3f_ffff;
  }

  /** A key has none, so the sorter keeps the key's number there. */
  static int link(long header) {
    return (int) (header >>> LINK_SHIFT) & MAX_LINK;
  }

  static int tag(long header) {
    return (int) (header & (HAS_TWIN - 1));
  }

  /** Gives a record a twin in the word after it, if the two are near enough. */
  static boolean join(long[] words, int record, long time, long position, int upperHalf) {
    long later = time - words[record + 2];
    long further = position - words[record + 3];
    boolean swapped = later < 0 || (later == 0 && further < 0);
    later = swapped ? -later : later;
    further = swapped ? -further : further;
    if ((later & ~(((1L << TWIN_TIME_BITS) - 1) << TWIN_TIME_SHIFT)) != 0
        || Math.abs(further) >= 1 << (TWIN_POSITION_BITS - 1)) {
      return false;
    }
    long half = (long) upperHalf << Integer.SIZE;
    if (swapped) {
      long first = words[record + RECORD_WORDS];
      words[record + 2] = time;
      words[record + 3] = position;
      words[record + RECORD_WORDS] = half | (first & ~UPPER_HALF);
      half = first & UPPER_HALF;
    }
    words[record + length(words[record])] =
        half | ((further << TWIN_TIME_BITS | later >>> TWIN_TIME_SHIFT) & ~UPPER_HALF);
    words[record] += HAS_TWIN + (1L << LENGTH_SHIFT);
    return true;
  }

  /** Takes the twin off a record that has one. */
  static long split(long[] words, int record) {
    words[record] -= HAS_TWIN + (1L << LENGTH_SHIFT);
    return words[record + length(words[record])];
  }

  /** Turns a record into the twin that was taken off it. */
  static void become(long[] words, int record, long twin) {
    words[record + 2] += lateness(twin);
    words[record + 3] += (int) twin >> TWIN_TIME_BITS;
    words[record + RECORD_WORDS] =
        (twin & UPPER_HALF) | (words[record + RECORD_WORDS] & ~UPPER_HALF);
  }

  static long lateness(long twin) {
    return (twin & ((1 << TWIN_TIME_BITS) - 1)) << TWIN_TIME_SHIFT;
  }

  static boolean precedes(long[] words, int one, int other) {
    long first = words[one + 1];
    long second = words[one + 2];
    return first != words[other + 1]
        ? first < words[other + 1]
        : second != words[other + 2]
            ? second < words[other + 2]
            : words[one + 3] <= words[other + 3];
  }

  static long keyHeader(int facts, int textLength) {
    return KEY
        | (long) (KEY_WORDS + Bytes.wordsFor(textLength)) << LENGTH_SHIFT
        | (long) facts << 3
        | (-textLength & 7);
  }

  static int facts(long header) {
    return ((int) header & ((1 << LINK_SHIFT) - 1)) >>> 3;
  }

  static int textLength(long header) {
    return Long.BYTES * (length(header) - KEY_WORDS) - ((int) header & 7);
  }

  /** A key's header as it was written. */
  static long withoutLink(long header) {
    return header & ~((long) MAX_LINK << LINK_SHIFT);
  }

  static boolean sameKey(long[] one, int oneKey, long[] other, int otherKey) {
    return one[oneKey + 1] == other[otherKey + 1]
        && withoutLink(one[oneKey] ^ other[otherKey]) == 0
        && Bytes.same(
            one, oneKey + KEY_WORDS, other, otherKey + KEY_WORDS, length(one[oneKey]) - KEY_WORDS);
  }

  /** Compares two entries by their sort words. */
  static int compare(long[] one, int oneStart, long[] other, int otherStart) {
    for (int word = 1; word <= SORT_WORDS; word++) {
      if (one[oneStart + word] != other[otherStart + word]) {
        return one[oneStart + word] < other[otherStart + word] ? -1 : 1;
      }
    }
    return 0;
  }
}
