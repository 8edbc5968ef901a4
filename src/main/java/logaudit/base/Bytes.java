package logaudit.base;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Searches in a range of bytes. A search that finds nothing returns the range's end. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101_0101_0101_0101L;
  static final long TOPS = 0x8080_8080_8080_8080L;

  private static final int[] HEX_DIGITS =
      IntStream.range(0, 256).map(letter -> Character.digit(letter, 16)).toArray();

  private Bytes() {}

  /** Eight bytes, the first in the lowest bits. */
  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** The last one to eight bytes of a range, the first in the lowest bits. */
  static long lastWord(byte[] bytes, int from, int to) {
    return wordOrRest(bytes, from) & (-1L >>> (Byte.SIZE * (from - to)));
  }

  /** Past the array's end it has zeros. */
  public static long wordOrRest(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES ? word(bytes, at) : rest(bytes, at);
  }

  private static long rest(byte[] bytes, int from) {
    if (bytes.length >= Long.BYTES) {
      return word(bytes, bytes.length - Long.BYTES) >>> (Byte.SIZE * (from - bytes.length));
    }
    long word = 0;
    for (int at = bytes.length - 1; at >= from; at--) {
      word = (word << Byte.SIZE) | (bytes[at] & 0xff);
    }
    return word;
  }

  /**
   * The top bit of each byte that is no digit. Those after a byte that is no ASCII can be false.
   */
  public static long nonDigits(long word) {
    long digits = word ^ ONES * '0';
    return ((digits + ONES * (0x80 - 10)) | digits) & TOPS;
  }

  /** The value of the one to eight digits that a word starts with. */
  public static int valueOfDigits(long word, int count) {
    long digits = (word & ONES * 0xf) << (Long.SIZE - Byte.SIZE * count);
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00ff_00ff_00ff_00ffL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_ffff_0000_ffffL;
    return (int) (fours * 10_000 + (fours >>> 32));
  }

  public static int wordsFor(int bytes) {
    return (bytes + Long.BYTES - 1) >>> 3;
  }

  public static void pack(byte[] bytes, int from, int to, long[] words, int firstWord) {
    int next = firstWord;
    int at = from;
    for (; at < to - Long.BYTES; at += Long.BYTES) {
      words[next++] = word(bytes, at);
    }
    if (at < to) {
      words[next] = lastWord(bytes, at, to);
    }
  }

  public static long[] pack(byte[] bytes) {
    long[] words = new long[wordsFor(bytes.length)];
    pack(bytes, 0, bytes.length, words, 0);
    return words;
  }

  public static byte[] unpack(long[] words, int firstWord, int length) {
    byte[] bytes = new byte[length];
    int next = firstWord;
    int at = 0;
    for (; at <= length - Long.BYTES; at += Long.BYTES) {
      WORDS.set(bytes, at, words[next++]);
    }
    if (at > 0 && at < length) {
      int bits = Byte.SIZE * (length - at);
      WORDS.set(bytes, length - Long.BYTES, words[next - 1] >>> bits | words[next] << -bits);
    }
    for (int only = 0; length < Long.BYTES && only < length; only++) {
      bytes[only] = (byte) (words[next] >>> (Byte.SIZE * only));
    }
    return bytes;
  }

  /** A loop, since Arrays.equals spends longer on its checks than a short text takes. */
  public static boolean same(long[] one, int oneFrom, long[] other, int otherFrom, int words) {
    long differences = 0;
    for (int at = 0; at < words; at++) {
      differences |= one[oneFrom + at] ^ other[otherFrom + at];
    }
    return differences == 0;
  }

  /** Whether the range stands again so much later. It may look at a word past each end. */
  public static boolean repeats(byte[] bytes, int from, int to, int distance) {
    if (to + distance > bytes.length - Long.BYTES) {
      return false;
    }
    long differences = 0;
    int at = from;
    for (; at < to - Long.BYTES; at += Long.BYTES) {
      differences |= word(bytes, at) ^ word(bytes, at + distance);
    }
    return (differences | (word(bytes, at) ^ word(bytes, at + distance)) << (Byte.SIZE * (at - to)))
        == 0;
  }

  /** May look at bytes past the range, which spares short fields a loop over their last few. */
  public static int find(byte[] bytes, int from, int to, char wanted) {
    long pattern = ONES * wanted;
    for (int at = from; at < to; at += Long.BYTES) {
      long difference = wordOrRest(bytes, at) ^ pattern;
      long hits = (difference - ONES) & ~difference & TOPS;
      if (hits != 0) {
        return Math.min(to, at + firstHit(hits));
      }
    }
    return to;
  }

  public static int findEither(byte[] bytes, int from, int to, char one, char other) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = wordOrRest(bytes, at);
      long hits = matches(word, one) | matches(word, other);
      if (hits != 0) {
        return Math.min(to, at + firstHit(hits));
      }
    }
    return to;
  }

  /** The first byte that is below this one, or is no ASCII. */
  public static int findBelow(byte[] bytes, int from, int to, char least) {
    long pattern = ONES * least;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = wordOrRest(bytes, at);
      long hits = ((word - pattern) | word) & TOPS;
      if (hits != 0) {
        return Math.min(to, at + firstHit(hits));
      }
    }
    return to;
  }

  /** The same as counting trailing zeros, for which the JVM's quick compiler has no instruction. */
  public static int firstHit(long hits) {
    return (int) ((((hits & -hits) >>> 7) * 0x0001_0203_0405_0607L) >>> 56);
  }

  // The lowest set bit marks the first match. Higher ones can be false.
  private static long matches(long word, char wanted) {
    long difference = word ^ (ONES * wanted);
    return (difference - ONES) & ~difference & TOPS;
  }

  /** Unlike the other searches, returns {@code from - 1} when there is none. */
  public static int findLast(byte[] bytes, int from, int to, char wanted) {
    int at = to - 1;
    while (at >= from && bytes[at] != wanted) {
      at--;
    }
    return at;
  }

  /** The first quote that no backslash escapes. */
  public static int closingQuote(byte[] bytes, int from, int to) {
    int at = findEither(bytes, from, to, '"', '\\');
    while (at < to && bytes[at] == '\\') {
      at = findEither(bytes, at + 2, to, '"', '\\');
    }
    return at;
  }

  public static int skipSpaces(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  public static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  public static boolean startsWith(byte[] bytes, int from, int to, String ascii) {
    if (to - from < ascii.length()) {
      return false;
    }
    for (int at = 0; at < ascii.length(); at++) {
      if (bytes[from + at] != ascii.charAt(at)) {
        return false;
      }
    }
    return true;
  }

  /** Empty, or the dash that logs write for a missing value. */
  public static boolean isAbsent(byte[] bytes, int from, int to) {
    return from >= to || (to - from == 1 && bytes[from] == '-');
  }

  public static boolean isDigit(int value) {
    return value >= '0' && value <= '9';
  }

  public static boolean isLetter(int value) {
    return (value | 0x20) >= 'a' && (value | 0x20) <= 'z';
  }

  /** The value of 1 to 18 digits, or -1 for anything else. */
  public static long number(byte[] bytes, int from, int to) {
    if (from >= to || to - from > 18) {
      return -1;
    }
    long value = 0;
    for (int at = from; at < to; at++) {
      if (!isDigit(bytes[at])) {
        return -1;
      }
      value = value * 10 + bytes[at] - '0';
    }
    return value;
  }

  /** The value of some hex digits, or -1 if they are not all there. */
  public static int hex(byte[] bytes, int from, int to, int digits) {
    if (to - from < digits) {
      return -1;
    }
    int value = 0;
    for (int at = from; at < from + digits; at++) {
      int digit = HEX_DIGITS[bytes[at] & 0xff];
      if (digit < 0) {
        return -1;
      }
      value = value << 4 | digit;
    }
    return value;
  }

  /** The byte that the two hex digits after this place stand for, or a negative number. */
  public static int escaped(byte[] bytes, int mark, int to) {
    return mark + 2 < to
        ? HEX_DIGITS[bytes[mark + 1] & 0xff] << 4 | HEX_DIGITS[bytes[mark + 2] & 0xff]
        : -1;
  }

  /** A decimal such as 0.045 or 0,045 times a power of ten, or -1. A unit may follow it. */
  public static long scaled(byte[] bytes, int from, int to, long scale) {
    int point = skipDigits(bytes, from, to);
    long value = number(bytes, from, point);
    if (value < 0 || value >= Long.MAX_VALUE / scale) {
      return -1;
    }
    value *= scale;
    if (point < to && (bytes[point] == '.' || bytes[point] == ',')) {
      long weight = scale / 10;
      for (int at = point + 1; at < to && isDigit(bytes[at]); at++, weight /= 10) {
        value += weight * (bytes[at] - '0');
      }
    }
    return value;
  }
}
