package logaudit.log.io;

import java.util.Arrays;
import logaudit.base.ByteOrderMarks;
import logaudit.base.Bytes;

/** A run of whole lines in memory. Each thread has one, and reuses it for every file. */
public final class Chunk {
  public static final int MAX_LINE_LENGTH = 1 << 20;

  /** The byte that starts a terminal's colour code. */
  public static final char COLOUR_CODE = 0x1b;

  /** How far a scanner may look past the text's end. */
  private static final int MARGIN = 64;

  public byte[] bytes = {};
  public int length;

  /** The first line was too long to hold. An empty one stands in its place. */
  boolean firstDropped;

  public int count;
  private int[] ends = new int[1024];

  void reserve(int capacity) {
    if (bytes.length < capacity) {
      bytes = Arrays.copyOf(bytes, capacity + capacity / 4);
    }
  }

  /** Finds where a line ends, as a parser may do on its way. */
  public interface Scanner {
    /** The line feed that ends the line. The text has one at its end, and a margin after that. */
    int end(byte[] bytes, int from, int line);
  }

  public void findLines() {
    findLines((text, from, line) -> Bytes.find(text, from, length, '\n'), length);
  }

  public void findLines(Scanner scanner) {
    reserve(length + MARGIN);
    bytes[length] = '\n';
    findLines(scanner, length);
  }

  private void findLines(Scanner scanner, int to) {
    count = 0;
    for (int at = 0; at < to; count++) {
      if (count == ends.length) {
        ends = Arrays.copyOf(ends, 2 * count);
      }
      ends[count] = scanner.end(bytes, at, count);
      at = ends[count] + 1;
    }
  }

  /** Where a line's text starts: past spaces, a byte order mark, and a sparse file's NULs. */
  public int start(int line) {
    int at = line == 0 ? 0 : ends[line - 1] + 1;
    return textStart(bytes, at, ends[line]);
  }

  public static int textStart(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] <= ' ' && bytes[at] != '\t' && bytes[at] != COLOUR_CODE) {
      int next = bytes[at] >= 0 ? at + 1 : ByteOrderMarks.skip(bytes, at, to);
      if (next == at) {
        break;
      }
      at = next;
    }
    return at;
  }

  /** Where a line's text ends. Tabs stay, since they may part empty fields. */
  public int end(int line, int start) {
    int end = ends[line];
    while (end > start && (bytes[end - 1] == '\r' || bytes[end - 1] == ' ')) {
      end--;
    }
    int text = start;
    while (text < end && (bytes[text] == '\t' || bytes[text] == ' ')) {
      text++;
    }
    return text == end ? start : end;
  }

  public boolean isTooLong(int line) {
    int at = line == 0 ? 0 : ends[line - 1] + 1;
    return (line == 0 && firstDropped)
        || (ends[line] - at > MAX_LINE_LENGTH
            && ends[line] - skipNuls(at, ends[line]) > MAX_LINE_LENGTH);
  }

  int skipNuls(int from, int to) {
    int at = from;
    while (at < to && bytes[at] == 0) {
      at++;
    }
    return at;
  }
}
