package logaudit.judge.delivery;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import logaudit.base.Times;
import logaudit.robots.RobotsHistory;
import org.jspecify.annotations.Nullable;

/**
 * The logged sizes of robots.txt. They are compared only within one crawler and layer, because
 * compression and headers differ between them.
 */
final class SizeHistory implements Serializable {

  /** A size that changes more often than this within a day says nothing. */
  private static final int MAX_RUNS_A_DAY = SizeChanges.MAX_RUNS + 1;

  private final Map<String, Series> byReaderAndLayer = new TreeMap<>();
  private boolean anyChanges;
  private transient @Nullable List<GzipSizes> gzipped;
  private transient @Nullable Map<Long, SizeChanges> byDay;

  /** Neighbouring fetches of one size. {@code position} is the first one's. */
  record Run(long size, long count, long first, long last, long position) implements Serializable {
    /** Adds it to the end of the list, or to the list's last run if that has the same size. */
    void appendTo(List<Run> runs) {
      Run before = runs.isEmpty() ? null : runs.get(runs.size() - 1);
      if (before != null && before.size == size) {
        runs.set(
            runs.size() - 1,
            new Run(size, before.count + count, before.first, last, before.position));
      } else {
        runs.add(this);
      }
    }
  }

  /** Cut into days, so that a window of them is the same whatever else the run has read. */
  private record Series(Reader reader, NavigableMap<Long, List<Run>> byDay)
      implements Serializable {}

  static long dayOf(long time) {
    return Math.floorDiv(time, Times.DAY);
  }

  void add(LoggedFetch fetch) {
    if (fetch.status() != 200 || fetch.size() < 0) {
      return;
    }
    Reader reader = fetch.reader();
    NavigableMap<Long, List<Run>> days =
        byReaderAndLayer.computeIfAbsent(
                reader.crawler().name()
                    + "\n"
                    + reader.verified()
                    + reader.network()
                    + " "
                    + fetch.layer(),
                unused -> new Series(reader, new TreeMap<>()))
            .byDay;
    anyChanges |= !days.isEmpty() && days.firstEntry().getValue().get(0).size != fetch.size();
    List<Run> runs = days.computeIfAbsent(dayOf(fetch.time()), unused -> new ArrayList<>());
    if (runs.size() < MAX_RUNS_A_DAY) {
      new Run(fetch.size(), 1, fetch.time(), fetch.time(), fetch.position()).appendTo(runs);
    }
  }

  boolean anyChanges() {
    return anyChanges;
  }

  /** What the fetches within reach of this day show. Every crawler asks, so it is kept. */
  SizeChanges around(long day, RobotsHistory history) {
    long reach = SiteFetches.REACH / Times.DAY;
    synchronized (this) {
      if (byDay == null) {
        byDay = new HashMap<>();
      }
      return byDay.computeIfAbsent(day, unused -> between(day - reach, day + reach, history));
    }
  }

  SizeChanges whole(RobotsHistory history) {
    return between(Long.MIN_VALUE, Long.MAX_VALUE, history);
  }

  private SizeChanges between(long firstDay, long lastDay, RobotsHistory history) {
    List<SizeChanges.Seen> seen = new ArrayList<>();
    for (Series series : byReaderAndLayer.values()) {
      List<Run> runs = new ArrayList<>();
      series
          .byDay
          .subMap(firstDay, true, lastDay, true)
          .values()
          .forEach(day -> day.forEach(run -> run.appendTo(runs)));
      if (!runs.isEmpty()) {
        seen.add(new SizeChanges.Seen(series.reader, runs));
      }
    }
    if (gzipped == null) {
      gzipped =
          history.versions().stream().map(version -> GzipSizes.of(version.file().bytes())).toList();
    }
    return new SizeChanges(seen, history, gzipped);
  }
}
