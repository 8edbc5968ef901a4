package logaudit.base.csv;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * A table's header row, which also settles the separator.
 *
 * @param names the columns' names as the file spells them
 */
public record CsvHeader(char separator, List<String> names) implements Serializable {
  static final String SEPARATORS = ",;\t|";

  /**
   * Reads a line with the separator that gives the most columns, of those that make it a header.
   */
  public static Optional<CsvHeader> of(String line, Predicate<CsvHeader> isHeader) {
    return of(line, SEPARATORS, isHeader);
  }

  static Optional<CsvHeader> of(String line, String separators, Predicate<CsvHeader> isHeader) {
    CsvHeader best = null;
    for (int at = 0; at < separators.length(); at++) {
      char separator = separators.charAt(at);
      CsvHeader header = new CsvHeader(separator, split(line, separator));
      if ((best == null || header.names.size() > best.names.size()) && isHeader.test(header)) {
        best = header;
      }
    }
    return Optional.ofNullable(best);
  }

  /** A name without its case, spaces and punctuation: "User Agent" and "user_agent" agree. */
  public static String key(String name) {
    StringBuilder key = new StringBuilder(name.length());
    for (int at = 0; at < name.length(); at++) {
      if (Character.isLetterOrDigit(name.charAt(at))) {
        key.append(Character.toLowerCase(name.charAt(at)));
      }
    }
    return key.toString();
  }

  /** The index of the first column with this name in any spelling, or -1. */
  public int column(String name) {
    String wanted = key(name);
    for (int column = 0; column < names.size(); column++) {
      if (key(names.get(column)).equals(wanted)) {
        return column;
      }
    }
    return -1;
  }

  public boolean has(String name) {
    return column(name) >= 0;
  }

  /** The cells of one line, for callers that cut a file into lines; none if a quote stays open. */
  public List<String> split(String line) {
    return split(line, separator);
  }

  private static List<String> split(String line, char separator) {
    try (CSVParser parser = CSVParser.parse(line, format(separator))) {
      var records = parser.iterator();
      return records.hasNext() ? records.next().toList() : List.of();
    } catch (IOException | UncheckedIOException openQuote) {
      return List.of();
    }
  }

  static CSVFormat format(char separator) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .setTrailingData(true)
        .setTrim(true)
        .get();
  }
}
