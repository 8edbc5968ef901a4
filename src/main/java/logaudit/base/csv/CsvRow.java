package logaudit.base.csv;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import logaudit.base.UserError;
import logaudit.base.Words;

/** One row of a {@link CsvTable}, which knows its place so that an error can name it. */
public final class CsvRow {
  private final String file;
  private final long line;
  private final Map<String, Integer> columns;
  private final List<String> cells;

  CsvRow(String file, long line, Map<String, Integer> columns, List<String> cells) {
    this.file = file;
    this.line = line;
    this.columns = columns;
    this.cells = cells;
  }

  /** The line of the file on which the row starts, from 1. */
  public long line() {
    return line;
  }

  public List<String> cells() {
    return cells;
  }

  /** The trimmed cell; empty when the table or the row lacks that column. */
  public String get(String column) {
    Integer index = columns.get(CsvHeader.key(column));
    return index == null || index >= cells.size() ? "" : cells.get(index);
  }

  /** The constant that a value from this row's column names, in any spelling. */
  public <E extends Enum<E>> E choice(String column, String value, E[] choices) {
    String key = CsvHeader.key(value);
    for (E choice : choices) {
      if (CsvHeader.key(choice.name()).equals(key)) {
        return choice;
      }
    }
    List<String> labels = Arrays.stream(choices).map(Words::label).toList();
    throw badValue(column, value, "one of: " + String.join(", ", labels));
  }

  public UserError badValue(String column, String value, String wanted) {
    return error(column + " cannot be \"" + value + "\". Use " + wanted + ".");
  }

  public UserError error(String message) {
    return new UserError(file + ":" + line + ": " + message);
  }

  /** The cell as a list, parted by spaces, commas or semicolons. */
  public List<String> words(String column) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer cell = new StringTokenizer(get(column), " \t\r\n,;\u00a0\u202f");
        cell.hasMoreTokens(); ) {
      words.add(cell.nextToken());
    }
    return words;
  }
}
