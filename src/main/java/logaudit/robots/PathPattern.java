package logaudit.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import logaudit.base.Bytes;
import logaudit.base.StandIn;

/**
 * A rule's path, split at its stars. Each piece is taken at the first place where it fits, which
 * leaves the most room for the rest, so matching never backtracks.
 */
final class PathPattern {
  private static final byte[] NOTHING = {};
  private static final byte[][] NO_PIECES = {};

  private final byte[] head;
  private final byte[][] middle;
  private final byte[] tail;
  private final boolean exact;
  private final long headWord;
  private final long headMask;

  PathPattern(String pattern) {
    boolean anchored = pattern.endsWith("$");
    List<byte[]> pieces = new ArrayList<>();
    for (String piece :
        pattern.substring(0, pattern.length() - (anchored ? 1 : 0)).split("\\*", -1)) {
      pieces.add(piece.getBytes(ISO_8859_1));
    }
    exact = anchored && pieces.size() == 1;
    head = pieces.remove(0);
    tail = anchored && !exact ? pieces.remove(pieces.size() - 1) : NOTHING;
    pieces.removeIf(piece -> piece.length == 0);
    middle = pieces.toArray(NO_PIECES);
    headWord = Bytes.wordOrRest(head, 0);
    headMask = head.length < Long.BYTES ? (1L << (Byte.SIZE * head.length)) - 1 : -1;
  }

  /** False when a target that starts with this word cannot match. */
  boolean mayMatch(long firstWord) {
    return (firstWord & headMask) == headWord;
  }

  boolean matches(byte[] target) {
    int end = target.length - tail.length;
    if (end < head.length || (exact && end > head.length)) {
      return false;
    }
    if (!occursAt(target, 0, head) || (end < target.length && !occursAt(target, end, tail))) {
      return false;
    }
    int at = head.length;
    for (byte[] piece : middle) {
      at = endOfFirst(piece, target, at, end);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether it matches for some values of the target's stand-ins. */
  boolean couldMatch(byte[] target) {
    // The places in the target that the pattern so far can end at. A stand-in has at least one
    // character, so a match passes it only by taking one.
    BitSet ends = new BitSet();
    ends.set(0);
    ends = after(head, ends, target);
    for (int at = 0; at < middle.length && !ends.isEmpty(); at++) {
      ends.set(ends.nextSetBit(0), target.length + 1);
      ends = after(middle[at], ends, target);
    }
    if (!exact && !ends.isEmpty()) {
      ends.set(ends.nextSetBit(0), target.length + 1);
    }
    return after(tail, ends, target).get(target.length);
  }

  private static BitSet after(byte[] piece, BitSet starts, byte[] target) {
    BitSet ends = starts;
    for (int next = 0; next < piece.length && !ends.isEmpty(); next++) {
      BitSet before = ends;
      ends = new BitSet(target.length + 1);
      for (int at = before.nextSetBit(0);
          at >= 0 && at < target.length;
          at = before.nextSetBit(at + 1)) {
        if (target[at] == piece[next]) {
          ends.set(at + 1);
        } else if (StandIn.mayHold(target[at], piece[next])) {
          ends.set(at, at + 2);
        }
      }
    }
    return ends;
  }

  /** The texts that every matching target contains. Some may be empty. */
  List<byte[]> pieces() {
    List<byte[]> pieces = new ArrayList<>(List.of(middle));
    pieces.add(head);
    pieces.add(tail);
    return pieces;
  }

  private static int endOfFirst(byte[] piece, byte[] target, int from, int to) {
    // The last byte is the rarer one in the usual pieces: "price=", "/tag/".
    int last = piece.length - 1;
    for (int at = from + last;
        (at = Bytes.find(target, at, to, (char) (piece[last] & 0xff))) < to;
        at++) {
      if (occursAt(target, at - last, piece)) {
        return at + 1;
      }
    }
    return -1;
  }

  private static boolean occursAt(byte[] target, int from, byte[] piece) {
    for (int at = 0; at < piece.length; at++) {
      if (target[from + at] != piece[at]) {
        return false;
      }
    }
    return true;
  }
}
