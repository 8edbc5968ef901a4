package logaudit.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;

/**
 * A rule's path, split at its stars. Each piece is taken at the first place where it fits, which
 * leaves the most room for the rest, so matching never backtracks.
 */
final class PathPattern {
  private static final byte[] NOTHING = {};

  private final byte[] head;
  private final byte[][] middle;
  private final byte[] tail;
  private final boolean exact;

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
    middle = pieces.toArray(new byte[0][]);
  }

  boolean matches(byte[] target) {
    int end = target.length - tail.length;
    if (end < head.length || (exact && end > head.length)) {
      return false;
    }
    if (!occursAt(target, 0, head) || !occursAt(target, end, tail)) {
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
    for (int at = from + last; at < to; at++) {
      if (target[at] == piece[last] && occursAt(target, at - last, piece)) {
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
