package logaudit.report.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import logaudit.audit.Report;
import org.jspecify.annotations.Nullable;

/**
 * The report's windows as the columns of a chart. A long silence takes one column, and when there
 * are too many windows, neighbours share one.
 */
final class TimeAxis {
  private static final int MAX_SILENCE_LENGTH = 6;

  private final Map<Instant, Integer> places = new HashMap<>();
  private final List<@Nullable Instant> starts = new ArrayList<>();
  private final int windowsPerColumn;
  private final Duration window;

  TimeAxis(Report report, int mostColumns) {
    window = Duration.ofSeconds(report.period().windowSeconds());
    NavigableSet<Instant> used = new TreeSet<>();
    report.crawlers().forEach(entry -> entry.windows().forEach(each -> used.add(each.start())));
    Instant previous = null;
    for (Instant start : used) {
      long skipped =
          previous == null
              ? 0
              : Math.round(
                      (double) Duration.between(previous, start).toSeconds() / window.toSeconds())
                  - 1;
      if (skipped > MAX_SILENCE_LENGTH) {
        starts.add(null);
      }
      for (long step = skipped; step > 0 && skipped <= MAX_SILENCE_LENGTH; step--) {
        starts.add(start.minus(window.multipliedBy(step)));
      }
      places.put(start, starts.size());
      starts.add(start);
      previous = start;
    }
    windowsPerColumn = Math.max(1, (starts.size() + mostColumns - 1) / mostColumns);
  }

  int columns() {
    return (starts.size() + windowsPerColumn - 1) / windowsPerColumn;
  }

  Duration columnLength() {
    return window.multipliedBy(windowsPerColumn);
  }

  /** When a column starts; null for one that stands for a long silence. */
  @Nullable Instant start(int column) {
    Instant start = null;
    int end = Math.min(starts.size(), (column + 1) * windowsPerColumn);
    for (int at = column * windowsPerColumn; at < end && start == null; at++) {
      start = starts.get(at);
    }
    return start;
  }

  long[] sums(Report.Entry entry, ToLongFunction<Report.Window> figure) {
    long[] sums = new long[columns()];
    for (Report.Window each : entry.windows()) {
      sums[places.getOrDefault(each.start(), 0) / windowsPerColumn] += figure.applyAsLong(each);
    }
    return sums;
  }
}
