package logaudit.robots;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongConsumer;

/**
 * Finds the first of many patterns that matches, without trying each. A pattern is filed under its
 * rarest gram, a run of up to seven literal bytes, and is tried only on targets that hold that run.
 */
final class PatternIndex {
  // Seven bytes leave room in a long for a marker bit that tells the gram's length.
  private static final int MAX_GRAM_LENGTH = 7;
  private static final long NO_GRAM = 1;
  private static final int SHORT_TARGET = 256;

  private final PathPattern[] patterns;
  private final int hashBits;
  private final long[] grams;
  private final int[] firstInSlot;
  private final int[] nextInSlot;
  private final int[] gramLengths;

  PatternIndex(PathPattern[] patterns) {
    this.patterns = patterns;
    hashBits = Integer.SIZE - Integer.numberOfLeadingZeros(patterns.length) + 3;
    int[] frequency = new int[1 << hashBits];
    for (PathPattern pattern : patterns) {
      forEachGram(pattern, gram -> frequency[slot(gram)]++);
    }
    grams = new long[patterns.length];
    nextInSlot = new int[patterns.length];
    firstInSlot = new int[1 << hashBits];
    Arrays.fill(firstInSlot, patterns.length);
    BitSet lengths = new BitSet();
    // Backwards, so that each slot lists its patterns in order.
    for (int rank = patterns.length - 1; rank >= 0; rank--) {
      grams[rank] = rarestGram(patterns[rank], frequency);
      lengths.set((Long.SIZE - Long.numberOfLeadingZeros(grams[rank])) / Byte.SIZE);
      nextInSlot[rank] = firstInSlot[slot(grams[rank])];
      firstInSlot[slot(grams[rank])] = rank;
    }
    gramLengths = lengths.stream().toArray();
  }

  /** The position of the first pattern that matches, or the number of patterns. */
  int firstMatch(byte[] target) {
    // A long target can repeat a gram so often that trying its patterns again would be quadratic.
    BitSet tried = target.length > SHORT_TARGET ? new BitSet() : null;
    int best = patterns.length;
    for (int length : gramLengths) {
      long window = 0;
      for (byte b : target) {
        window = window << Byte.SIZE | (b & 0xff);
        long gram = gram(window, length);
        for (int rank = firstInSlot[slot(gram)]; rank < best; rank = nextInSlot[rank]) {
          if (grams[rank] != gram) {
            continue;
          }
          if (tried != null && tried.get(rank)) {
            break;
          }
          if (patterns[rank].matches(target)) {
            best = rank;
          } else if (tried != null) {
            tried.set(rank);
          }
        }
      }
    }
    return best;
  }

  private long rarestGram(PathPattern pattern, int[] frequency) {
    long[] rarest = {NO_GRAM};
    forEachGram(
        pattern,
        gram -> {
          int order = Integer.compare(frequency[slot(gram)], frequency[slot(rarest[0])]);
          if (rarest[0] == NO_GRAM || order < 0 || (order == 0 && gram > rarest[0])) {
            rarest[0] = gram;
          }
        });
    return rarest[0];
  }

  private static void forEachGram(PathPattern pattern, LongConsumer action) {
    for (byte[] piece : pattern.pieces()) {
      int length = Math.min(piece.length, MAX_GRAM_LENGTH);
      long window = 0;
      for (int at = 0; at < piece.length; at++) {
        window = window << Byte.SIZE | (piece[at] & 0xff);
        if (at + 1 >= length) {
          action.accept(gram(window, length));
        }
      }
    }
  }

  private static long gram(long window, int length) {
    long marker = 1L << (Byte.SIZE * length);
    return (window & (marker - 1)) | marker;
  }

  private int slot(long gram) {
    return (int) ((gram * 0x9e37_79b9_7f4a_7c15L) >>> (Long.SIZE - hashBits));
  }
}
