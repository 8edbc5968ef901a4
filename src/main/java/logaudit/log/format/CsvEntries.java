package logaudit.log.format;

import java.util.ArrayList;
import java.util.List;
import logaudit.log.field.Binding;
import logaudit.log.field.EntrySink;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.io.Chunk;
import logaudit.log.io.ChunkCutter;
import logaudit.log.io.LogText;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** The rows of an export. A quote that is never closed costs its own row, not the file's rest. */
final class CsvEntries implements RecordFormat.Entries {
  private static final int MAX_LINES_IN_ROW = 20;
  private static final int BATCH_BYTES = 32 << 10;

  private record Line(String text, boolean tooLong) {}

  private final CsvFormat format;
  private final EntrySink values;
  private final LogLine filled;
  private final List<@Nullable Binding> columns;
  private final ChunkCutter cutter;
  private final Chunk chunk = new Chunk();
  private final List<Line> ahead = new ArrayList<>();
  private final Slice cell = new Slice();
  private int nextInChunk;
  private long linesTaken;
  private long number;

  CsvEntries(CsvFormat format, LogText stream, LineBuilder builder) {
    this.format = format;
    this.filled = builder.line;
    this.values = format.values(builder);
    this.columns = format.vocabulary().bindings(format.keys());
    this.cutter = new ChunkCutter(stream, BATCH_BYTES);
  }

  @Override
  public @Nullable ParseOutcome next() {
    Line line = peek(0);
    if (line == null) {
      number = linesTaken;
      return null;
    }
    take(1);
    number = linesTaken;
    if (line.tooLong()) {
      return ParseOutcome.TOO_LONG;
    }
    if (number <= format.headerLine() || line.text().isEmpty()) {
      return ParseOutcome.SKIPPED;
    }
    List<String> cells = format.header().split(line.text());
    filled.text.set(line.text());
    ParseOutcome outcome = read(cells.isEmpty() ? spanning(line.text()) : cells);
    // An export with no method column is a list of the pages that were fetched.
    if (filled.method.isEmpty()) {
      filled.method.set("GET");
    }
    return outcome;
  }

  /** The cells of a row with line breaks inside quotes, or none. */
  private List<String> spanning(String first) {
    StringBuilder row = new StringBuilder(first);
    for (int more = 0; more < MAX_LINES_IN_ROW && row.length() < Chunk.MAX_LINE_LENGTH; more++) {
      Line line = peek(more);
      // A whole row after it shows that the first line was torn.
      if (line == null || isWholeRow(line.text())) {
        break;
      }
      List<String> cells = format.header().split(row.append('\n').append(line.text()).toString());
      if (cells.size() == columns.size()) {
        take(more + 1);
        return cells;
      }
    }
    return List.of();
  }

  private boolean isWholeRow(String text) {
    return text.chars().filter(each -> each == '"').count() % 2 == 0
        && format.header().split(text).size() == columns.size();
  }

  private ParseOutcome read(List<String> cells) {
    if (cells.isEmpty()) {
      return ParseOutcome.MALFORMED;
    }
    if (cells.equals(format.keys()) || String.join("", cells).isEmpty()) {
      return ParseOutcome.SKIPPED;
    }
    values.begin();
    for (int column = 0; column < Math.max(cells.size(), columns.size()); column++) {
      Binding binding = column < columns.size() ? columns.get(column) : null;
      if (column >= cells.size()
          ? binding != null
          : column >= columns.size() && !cells.get(column).isEmpty()) {
        return ParseOutcome.MALFORMED;
      }
      if (binding != null) {
        cell.set(cells.get(column));
        values.put(binding, cell);
      }
    }
    return values.finish();
  }

  private @Nullable Line peek(int index) {
    while (ahead.size() <= index) {
      if (nextInChunk == chunk.count) {
        if (!cutter.fill(chunk)) {
          return null;
        }
        chunk.findLines();
        nextInChunk = 0;
      }
      boolean tooLong = chunk.isTooLong(nextInChunk);
      int from = chunk.start(nextInChunk);
      cell.set(chunk.bytes, from, tooLong ? from : chunk.end(nextInChunk, from));
      ahead.add(new Line(cell.toString(), tooLong));
      nextInChunk++;
    }
    return ahead.get(index);
  }

  private void take(int lines) {
    ahead.subList(0, lines).clear();
    linesTaken += lines;
  }

  @Override
  public long number() {
    return number;
  }
}
