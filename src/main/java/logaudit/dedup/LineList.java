package logaudit.dedup;

import java.util.Arrays;

/** Some of a batch's lines, in time order. */
final class LineList {
  Line[] lines = new Line[16];
  int size;

  void add(Line line) {
    if (size == lines.length) {
      lines = Arrays.copyOf(lines, 2 * size);
    }
    lines[size++] = line;
  }

  void clear() {
    size = 0;
  }

  void keep(Line.Role role) {
    int kept = 0;
    for (int at = 0; at < size; at++) {
      if (lines[at].role == role) {
        lines[kept++] = lines[at];
      }
    }
    size = kept;
  }
}
