package logaudit.judge;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.TimeRange;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.robots.RobotsHistory;

/**
 * Finds lasting changes in the logged size of robots.txt. Sizes are compared only within one
 * crawler and layer, because compression and headers differ between them.
 */
final class SizeChanges implements Serializable {
  private static final long serialVersionUID = 1;

  /** A size that changes more often than this says nothing. */
  private static final int MAX_RUNS = 64;

  /** Sizes that each last this many fetches are versions, even if one comes back. */
  private static final int STEADY = 3;

  /** Logs and the user's word for when a version went live rarely agree to the second. */
  private static final long SLACK = 3_600_000;

  private final Map<String, Series> byCrawlerAndLayer = new TreeMap<>();

  private List<Change> changes = List.of();

  private record Series(Crawler crawler, List<Run> runs) implements Serializable {}

  private record Run(long size, long count, long first, long last, long position)
      implements Serializable {}

  private record Change(Crawler crawler, Run before, Run after) implements Serializable {}

  void add(Fetch fetch) {
    if (fetch.status() != 200 || fetch.size() < 0) {
      return;
    }
    List<Run> runs =
        byCrawlerAndLayer.computeIfAbsent(
                fetch.crawler().name() + "\n" + fetch.layer(),
                unused -> new Series(fetch.crawler(), new ArrayList<>()))
            .runs;
    Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (last != null && last.size == fetch.size()) {
      runs.set(
          runs.size() - 1,
          new Run(last.size, last.count + 1, last.first, fetch.time(), last.position));
    } else if (runs.size() <= MAX_RUNS) {
      runs.add(new Run(fetch.size(), 1, fetch.time(), fetch.time(), fetch.position()));
    }
  }

  /** Finds the lasting switches, the earliest first, once every fetch is in. */
  void conclude(RobotsHistory history) {
    Set<Long> given = new HashSet<>();
    history.versions().forEach(version -> given.add((long) version.file().size()));
    changes = new ArrayList<>();
    for (Series series : byCrawlerAndLayer.values()) {
      List<Run> runs = series.runs;
      boolean steady = runs.stream().allMatch(run -> run.count >= STEADY);
      for (int at = 1; at < runs.size() && runs.size() <= MAX_RUNS; at++) {
        Run before = runs.get(at - 1);
        Run after = runs.get(at);
        boolean confirmed =
            given.contains(after.size)
                || (after.count > 1 && (before.count > 1 || given.contains(before.size)));
        if (steady || (confirmed && isForGood(runs, at))) {
          changes.add(new Change(series.crawler, before, after));
        }
      }
    }
    changes.sort(Comparator.comparingLong(change -> change.after.first));
  }

  /** No size from before this run comes back. */
  private static boolean isForGood(List<Run> runs, int at) {
    return Collections.disjoint(
        runs.subList(0, at).stream().map(Run::size).toList(),
        runs.subList(at, runs.size()).stream().map(Run::size).toList());
  }

  private static boolean explained(Change change, RobotsHistory history) {
    return history.versionAt(change.before.last - SLACK)
        != history.versionAt(change.after.first + SLACK);
  }

  /** When the given files were the ones served, as far as the sizes show. */
  TimeRange served(RobotsHistory history) {
    long from = TimeRange.ALL.from();
    long to = TimeRange.ALL.to();
    for (Change change : changes) {
      if (arrives(change, history) && (from == TimeRange.ALL.from() || to < TimeRange.ALL.to())) {
        from = change.after.first;
        to = TimeRange.ALL.to();
      } else if (leaves(change, history)) {
        to = Math.min(to, change.after.first);
      }
    }
    return new TimeRange(from, to);
  }

  /** An operator that was seen to read the older file may keep it until it reads the new one. */
  TimeRange heldBy(String operator, RobotsHistory history, TimeRange served) {
    return changes.stream()
        .filter(change -> Fetch.operatorOf(change.crawler).equals(operator))
        .filter(change -> arrives(change, history))
        .findFirst()
        .map(
            change -> {
              long expiry = change.before.last + change.crawler.cacheTime().toMillis();
              long from = Math.max(served.from(), Math.min(change.after.first, expiry));
              return new TimeRange(from, served.to());
            })
        .orElse(served);
  }

  private static boolean arrives(Change change, RobotsHistory history) {
    return !explained(change, history) && change.after.size == sizeOf(history, 0);
  }

  private static boolean leaves(Change change, RobotsHistory history) {
    int latest = history.versions().size() - 1;
    return !explained(change, history)
        && history.versionAt(change.before.last) == latest
        && change.before.size == sizeOf(history, latest);
  }

  private static long sizeOf(RobotsHistory history, int version) {
    return history.versions().get(version).file().size();
  }

  List<Finding> findings(Context context, String file, RobotsHistory history) {
    List<Finding> findings = new ArrayList<>();
    long reportedUntil = Long.MIN_VALUE;
    for (Change change : changes) {
      // Crawlers that last read the older file before a reported change saw that same change.
      if (change.before.last >= reportedUntil) {
        reportedUntil = change.after.first;
        if (context.settings().range().contains(change.after.first)) {
          findings.add(finding(context, file, change, history));
        }
      }
    }
    return findings;
  }

  private static Finding finding(
      Context context, String file, Change change, RobotsHistory history) {
    boolean explained = explained(change, history);
    String effect =
        arrives(change, history)
            ? " The given file has the new size, so earlier forbidden requests are uncertain."
            : leaves(change, history)
                ? " The given file has the old size, so later forbidden requests are uncertain."
                : "";
    return new Finding(
        FindingCode.ROBOTS_CHANGED,
        explained ? Severity.INFO : Severity.WARNING,
        null,
        null,
        file
            + " went from "
            + Words.number(change.before.size)
            + " to "
            + Words.number(change.after.size)
            + " logged bytes between "
            + context.when(change.before.last)
            + " and "
            + context.when(change.after.first)
            + " ("
            + context.cite(change.after.position)
            + ")."
            + effect,
        explained ? "" : "Give both versions: --robots old.txt --robots new.txt@TIME.");
  }
}
