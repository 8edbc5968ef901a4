package logaudit.base.csv;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import logaudit.base.ByteOrderMarks;
import logaudit.base.UserError;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Streams a table as people save it: with commas, semicolons, tabs or pipes, and with a sep= line,
 * titles or empty rows above the header. The caller closes the stream.
 */
public final class CsvTable {
  private static final int MAX_LINES_ABOVE_HEADER = 100;

  private final String file;
  private final BufferedReader body;
  private final CsvHeader header;
  private final long headerLine;

  private CsvTable(String file, BufferedReader body, CsvHeader header, long headerLine) {
    this.file = file;
    this.body = body;
    this.header = header;
    this.headerLine = headerLine;
  }

  /**
   * Reads up to the header; empty when the first lines hold none.
   *
   * @param file the name that errors give
   */
  public static Optional<CsvTable> open(InputStream in, String file, Predicate<CsvHeader> isHeader)
      throws IOException {
    BufferedReader text = text(in);
    String separators = CsvHeader.SEPARATORS;
    for (int number = 1; number <= MAX_LINES_ABOVE_HEADER; number++) {
      String line = text.readLine();
      if (line == null) {
        break;
      }
      if (line.length() == 5 && line.regionMatches(true, 0, "sep=", 0, 4) && !line.endsWith("\"")) {
        separators = line.substring(4);
        continue;
      }
      Optional<CsvHeader> header = CsvHeader.of(line, separators, isHeader);
      if (header.isPresent()) {
        return Optional.of(new CsvTable(file, text, header.get(), number));
      }
    }
    return Optional.empty();
  }

  /** A user's file as text: UTF-8, unless its byte order mark says UTF-16. */
  public static BufferedReader text(InputStream in) throws IOException {
    return ByteOrderMarks.remove(in).reader();
  }

  public CsvHeader header() {
    return header;
  }

  /** Passes on each row, except empty ones and repeats of the header. */
  public void forEachRow(Consumer<CsvRow> action) throws IOException {
    Map<String, Integer> columns = new HashMap<>();
    for (int column = 0; column < header.names().size(); column++) {
      columns.putIfAbsent(CsvHeader.key(header.names().get(column)), column);
    }
    CSVParser parser = CSVParser.parse(body, CsvHeader.format(header.separator()));
    long line = headerLine + 1;
    try {
      for (Iterator<CSVRecord> records = parser.iterator(); records.hasNext(); ) {
        List<String> cells = records.next().toList();
        if (Collections.frequency(cells, "") < cells.size() && !cells.equals(header.names())) {
          action.accept(new CsvRow(file, line, columns, cells));
        }
        line = headerLine + parser.getCurrentLineNumber() + 1;
      }
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw new UserError(file + ":" + line + ": a quote is never closed. Close it.", e);
      }
      throw new IOException(e.getMessage(), e);
    }
  }
}
