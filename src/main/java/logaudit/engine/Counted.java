package logaudit.engine;

import java.io.Serializable;

/** A text with its number of lines and their first and last time. The commonest comes first. */
record Counted(String text, long lines, long first, long last)
    implements Serializable, Comparable<Counted> {
  @Override
  public int compareTo(Counted other) {
    return lines != other.lines ? Long.compare(other.lines, lines) : text.compareTo(other.text);
  }
}
