package logaudit.log.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import logaudit.log.field.FormatRow;
import logaudit.log.field.FormatTable;
import logaudit.log.field.ReadOptions;
import logaudit.log.field.ReadSettings;
import logaudit.log.format.CombinedFormat;
import logaudit.log.format.CsvFormat;
import logaudit.log.format.Format;
import logaudit.log.format.HaproxyFormat;
import logaudit.log.format.Head;
import logaudit.log.format.JsonDocumentFormat;
import logaudit.log.format.JsonLinesFormat;
import logaudit.log.format.LineFormat;
import logaudit.log.format.PatternFormat;
import logaudit.log.format.W3cFormat;
import logaudit.log.format.WrappedFormat.Wrapping;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Tries formats on a file's head, cheapest first, and stops at one that reads most of it. */
public final class FormatSearch {
  private final Head head;
  private final ReadOptions reading;
  private final ReadSettings settings;
  private final LineFormat firstChoice;
  private Trial best;

  private FormatSearch(Head head, ReadOptions reading) {
    this.head = head;
    this.reading = reading;
    this.settings = reading.settings();
    String logFormat = settings.logFormat();
    firstChoice =
        logFormat == null ? CombinedFormat.COMBINED : PatternFormat.ofOption(logFormat, settings);
    best = new Trial(firstChoice, null, head, reading);
  }

  public static Trial best(Head head, ReadOptions reading) {
    FormatSearch search = new FormatSearch(head, reading);
    if (!search.best.readsMost()) {
      search.run();
    }
    return search.best;
  }

  private void run() {
    if ((startsJsonDocument() && tryFormat(JsonDocumentFormat.of(head, settings), null))
        || tryFormat(W3cFormat.of(head.lines(), settings), null)
        // A pattern's first variables would swallow a prefix, so prefixes go first.
        || tryWrapped(Wrapping.PREFIX)
        || tryLines(head.lines(), null)
        || tryWrapped(Wrapping.JSON)) {
      return;
    }
    if (!best.isConvincing()) {
      tryFormat(CsvFormat.of(head, settings), null);
    }
  }

  /** An array, or an object whose brace has a line to itself. */
  private boolean startsJsonDocument() {
    String start = new String(head.bytes(), 0, Math.min(64, head.bytes().length), UTF_8);
    return start.matches("(?s)\ufeff?\\s*(\\[\\s*\\{|\\{\\s*\\n).*");
  }

  private boolean tryWrapped(Wrapping wrapping) {
    List<Slice> inner = head.unwrapped(wrapping.envelope());
    return !inner.isEmpty() && (tryFormat(firstChoice, wrapping) || tryLines(inner, wrapping));
  }

  private boolean tryLines(List<Slice> lines, @Nullable Wrapping wrapping) {
    if (firstChoice != CombinedFormat.COMBINED && tryFormat(CombinedFormat.COMBINED, wrapping)) {
      return true;
    }
    if (tryFormat(JsonLinesFormat.of(lines, settings), wrapping)
        || tryFormat(HaproxyFormat.of(lines, settings), wrapping)) {
      return true;
    }
    for (FormatRow row : FormatTable.patterns(settings)) {
      if (tryFormat(PatternFormat.ofRow(row, settings), wrapping)) {
        return true;
      }
    }
    return false;
  }

  /** True when the search is over. */
  private boolean tryFormat(@Nullable Format format, @Nullable Wrapping wrapping) {
    if (format != null) {
      Trial trial = new Trial(format, wrapping, head, reading);
      best = trial.isBetterThan(best) ? trial : best;
    }
    return best.readsMost();
  }
}
