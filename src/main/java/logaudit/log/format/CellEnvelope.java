package logaudit.log.format;

import java.util.List;
import logaudit.base.csv.CsvHeader;
import logaudit.log.line.Slice;

/**
 * A line as one cell of a table, as a log service exports it or a spreadsheet saves it.
 *
 * @param header the table's first line, or empty if it has none
 */
public record CellEnvelope(char separator, int column, String header)
    implements Envelope, Envelope.Kind {
  @Override
  public Envelope create() {
    return this;
  }

  @Override
  public String place() {
    return "in column " + (column + 1) + " of a table";
  }

  @Override
  public boolean open(Slice line) {
    String text = line.toString();
    // A cell that ends in a line break leaves its closing quote on a line of its own.
    if (text.equals(header)
        || text.equals("\"")
        || (text.startsWith("\"" + separator)
            && !LineSigns.showRequest(line.bytes, line.from, line.to))) {
      line.clear();
      return true;
    }
    List<String> cells = cells(text, separator);
    if (column >= cells.size()) {
      return false;
    }
    line.set(cells.get(column).strip());
    return true;
  }

  public static List<String> cells(String text, char separator) {
    // Some tools put quotes around a whole line, and leave those inside as they are.
    int inner = text.indexOf('"', 1);
    if (text.startsWith("\"")
        && text.endsWith("\"")
        && inner > 0
        && inner + 1 < text.length()
        && Character.isLetterOrDigit(text.charAt(inner + 1))) {
      return List.of(text.substring(1, text.length() - 1));
    }
    CsvHeader syntax = new CsvHeader(separator, List.of());
    List<String> cells = syntax.split(text);
    return cells.isEmpty() ? syntax.split(text + '"') : cells;
  }
}
