package logaudit.nightly;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import logaudit.base.Hashes;
import logaudit.base.HttpStatus;
import logaudit.base.TimeRange;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;
import logaudit.ingest.Settings;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Unreadable;
import logaudit.nightly.store.Store;

/**
 * What the fetches of /robots.txt in the month around a day can say about it, as digests. Most new
 * fetches repeat the answer before them and change no digest, so they reopen no earlier day. A
 * digest must change whenever the conclusions of {@code judge.delivery} can.
 */
final class FetchEvidence {
  /** After this many equal sizes in a row, one more confirms nothing new. */
  private static final int CONFIRMING = 3;

  /** A size that keeps changing would otherwise reopen the month every night. */
  private static final int MAX_RUNS = 6;

  /** Two operators show that there was no file, but some of those seen here may be impostors. */
  private static final int MAX_OPERATORS = 5;

  /** Sizes compare only within one host, crawler and layer. An inner layer mostly has HTTP/1.0. */
  private record Series(String host, String crawler, boolean oldProtocol) {}

  private record Answer(Series series, Crawler crawler, long time, int status, long size) {}

  /** Neighbouring fetches of one series that got one size. */
  private record Run(String operator, long size, int count, long first, long last) {}

  /**
   * The digests for one day.
   *
   * @param always bears on any day's report
   * @param ifForbidden bears only on requests that robots.txt forbids
   */
  record Digests(long always, long ifForbidden) {}

  private final Map<String, List<Answer>> byHost = new HashMap<>();
  private final Set<Long> givenSizes;

  /** Reads the fetches that bear on the days within this range. */
  FetchEvidence(Store store, CrawlerTable table, TimeRange days) {
    givenSizes = store.robots.sizes();
    Map<String, Optional<Crawler>> claims = new HashMap<>();
    store.blocks.replayRobotsFetches(
        days.widen(Settings.ROBOTS_CONTEXT),
        new LineSink() {
          @Override
          public void line(LogLine line) {
            claims
                .computeIfAbsent(
                    line.agent.toString(),
                    agent -> Optional.ofNullable(table.classify(agent).crawler()))
                .ifPresent(crawler -> add(crawler, line));
          }

          @Override
          public void unreadable(long number, Unreadable reason) {}
        });
    Comparator<Answer> inOrder =
        Comparator.comparingLong(Answer::time)
            .thenComparingInt(Answer::status)
            .thenComparingLong(Answer::size);
    byHost.values().forEach(answers -> answers.sort(inOrder));
  }

  private void add(Crawler crawler, LogLine line) {
    Series series =
        new Series(
            line.host.toString(), crawler.name(), line.protocol == LogLine.Protocol.HTTP_1_0);
    byHost
        .computeIfAbsent(series.host, unused -> new ArrayList<>())
        .add(new Answer(series, crawler, line.time, line.status, line.size));
  }

  Digests around(TimeRange day) {
    TimeRange month = day.widen(Settings.ROBOTS_CONTEXT);
    long always = 0;
    long ifForbidden = 0;
    for (List<Answer> all : byHost.values()) {
      List<Answer> near = all.stream().filter(answer -> month.contains(answer.time)).toList();
      // Only a late line changes what came before the day, so all of that may count.
      always +=
          near.stream().filter(one -> one.time < day.from()).mapToLong(one -> digest(one)).sum();
      always += toldMissing(near, day);
      Collection<List<Run>> series = runs(near);
      for (List<Run> runs : series) {
        // A change of size is reported on its day. It casts doubt only from or to a given file.
        boolean changesToday = runs.stream().skip(1).anyMatch(run -> day.contains(run.first));
        boolean castsDoubt = runs.stream().anyMatch(run -> givenSizes.contains(run.size));
        if (runs.size() > 1 && (changesToday || castsDoubt)) {
          long changes = changes(runs, series, day);
          always += changesToday ? changes : 0;
          ifForbidden += changes;
        }
      }
    }
    return new Digests(always, ifForbidden);
  }

  private static long digest(Answer answer) {
    long who = Hashes.of(answer.series.host + " " + answer.series.crawler);
    return Hashes.of(Hashes.of(who, answer.time), Hashes.of(answer.status, answer.size));
  }

  /** A digest of who was told "not found" in the stretch without a file that ends the day. */
  private static long toldMissing(List<Answer> answers, TimeRange day) {
    Set<String> operators = new HashSet<>();
    boolean wasServed = false;
    for (Answer answer : answers) {
      boolean later = answer.time >= day.to();
      if (HttpStatus.isServed(answer.status)) {
        if (later) {
          break;
        }
        wasServed = true;
        operators.clear();
      } else if ((answer.status == 404 || answer.status == 410) && answer.crawler.known()) {
        if (later && wasServed && operators.isEmpty()) {
          break;
        }
        if (operators.size() < MAX_OPERATORS) {
          operators.add(answer.crawler.operatorOrName());
        }
      }
    }
    return operators.stream().mapToLong(Hashes::of).sum();
  }

  private static Collection<List<Run>> runs(List<Answer> answers) {
    Map<Series, List<Run>> bySeries = new HashMap<>();
    for (Answer answer : answers) {
      if (answer.status == 200 && answer.size >= 0) {
        List<Run> runs = bySeries.computeIfAbsent(answer.series, unused -> new ArrayList<>());
        Run run =
            new Run(answer.crawler.operatorOrName(), answer.size, 1, answer.time, answer.time);
        if (!runs.isEmpty() && runs.get(runs.size() - 1).size == run.size) {
          Run before = runs.remove(runs.size() - 1);
          run = new Run(run.operator, run.size, before.count + 1, before.first, run.last);
        }
        runs.add(run);
      }
    }
    return bySeries.values();
  }

  /** A digest of one series' changes of size near the day, and of how well each is borne out. */
  private static long changes(List<Run> runs, Collection<List<Run>> all, TimeRange day) {
    int begun = (int) runs.stream().filter(run -> run.first < day.to()).count();
    long digest = 0;
    for (int at = Math.max(1, begun - MAX_RUNS);
        at < Math.min(runs.size(), begun + MAX_RUNS);
        at++) {
      Run before = runs.get(at - 1);
      Run after = runs.get(at);
      boolean contradicted =
          all.stream()
              .flatMap(List::stream)
              .anyMatch(
                  other ->
                      other.first <= before.last
                          && other.last >= after.first
                          && !other.operator.equals(after.operator));
      long support = 2L * Math.min(after.count, CONFIRMING) + (contradicted ? 1 : 0);
      digest = Hashes.of(Hashes.of(digest, after.first), support);
    }
    return digest;
  }
}
