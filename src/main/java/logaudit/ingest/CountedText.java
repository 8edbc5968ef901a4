package logaudit.ingest;

import java.io.Serializable;

/** A text with its number of lines and their first and last time. The commonest comes first. */
public record CountedText(String text, long lines, long first, long last)
    implements Serializable, Comparable<CountedText> {
  @Override
  public int compareTo(CountedText other) {
    return lines != other.lines ? Long.compare(other.lines, lines) : text.compareTo(other.text);
  }
}
