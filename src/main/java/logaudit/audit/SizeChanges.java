package logaudit.audit;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.robots.RobotsHistory;

/**
 * Finds lasting changes in the logged size of robots.txt. Sizes are compared only within one
 * crawler and layer, because compression and headers differ between them.
 */
final class SizeChanges implements Serializable {
  private static final long serialVersionUID = 1;

  /** A size that varies more than this says nothing. */
  private static final int MOST_SIZES = 32;

  /** Logs and the user's word for when a version went live rarely agree to the second. */
  private static final long SLACK = 3_600_000;

  private final Map<String, Series> byCrawlerAndLayer = new TreeMap<>();

  private record Series(Crawler crawler, Map<Long, Run> runs) implements Serializable {}

  private record Run(long size, long count, long first, long last, long position)
      implements Serializable {}

  private record Change(Crawler crawler, Run before, Run after) {}

  void add(Fetch fetch) {
    if (fetch.status() != 200 || fetch.size() < 0) {
      return;
    }
    Map<Long, Run> runs =
        byCrawlerAndLayer.computeIfAbsent(
                fetch.crawler().name() + "\n" + fetch.layer(),
                unused -> new Series(fetch.crawler(), new LinkedHashMap<>()))
            .runs;
    if (runs.size() <= MOST_SIZES) {
      runs.merge(
          fetch.size(),
          new Run(fetch.size(), 1, fetch.time(), fetch.time(), fetch.position()),
          (old, now) -> new Run(old.size, old.count + 1, old.first, now.last, old.position));
    }
  }

  /** Switches after which no earlier size came back, the earliest first. */
  private List<Change> changes(RobotsHistory history) {
    Set<Long> given = new HashSet<>();
    history.versions().forEach(version -> given.add((long) version.file().size()));
    List<Change> changes = new ArrayList<>();
    for (Series series : byCrawlerAndLayer.values()) {
      Run before = null;
      for (Run run : series.runs.size() > MOST_SIZES ? List.<Run>of() : series.runs.values()) {
        if (before != null && before.last >= run.first) {
          before = run.last > before.last ? run : before;
          continue;
        }
        if (before != null
            && !interrupted(run, series)
            && (given.contains(run.size)
                || (run.count > 1 && (before.count > 1 || given.contains(before.size))))) {
          changes.add(new Change(series.crawler, before, run));
        }
        before = run;
      }
    }
    changes.sort(Comparator.comparingLong(change -> change.after.first));
    return changes;
  }

  private static boolean interrupted(Run run, Series series) {
    return series.runs.values().stream()
        .anyMatch(
            other -> other.size != run.size && other.first >= run.first && other.first <= run.last);
  }

  private static boolean explained(Change change, RobotsHistory history) {
    return history.versionAt(change.before.last - SLACK)
        != history.versionAt(change.after.first + SLACK);
  }

  /** When the given files were the ones served, as far as the sizes show. */
  TimeRange served(RobotsHistory history) {
    long from = TimeRange.ALL.from();
    long to = TimeRange.ALL.to();
    for (Change change : changes(history)) {
      if (arrives(change, history) && from == TimeRange.ALL.from()) {
        from = change.after.first;
      } else if (leaves(change, history)) {
        to = Math.min(to, change.after.first);
      }
    }
    return new TimeRange(from, to);
  }

  /** An operator that was seen to read the older file may keep it until it reads the new one. */
  TimeRange heldBy(String operator, RobotsHistory history, TimeRange served) {
    return changes(history).stream()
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
    for (Change change : changes(history)) {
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
        "robots-changed",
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
