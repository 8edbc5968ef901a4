package logaudit.nightly;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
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
 * fetches repeat the answer before them and change no digest, so they reopen no earlier day.
 */
final class FetchEvidence {
  /** After this many equal answers in a row, one more confirms nothing new. */
  private static final int CONFIRMING = 3;

  /** A size that keeps changing would otherwise reopen the month every night. */
  private static final int MAX_RUNS = 6;

  private static final long NO_FILE = -404;

  /** Sizes compare only within one host, crawler and layer. An inner layer mostly has HTTP/1.0. */
  private record Series(String host, String crawler, boolean oldProtocol) {}

  private record Answer(long time, int status, long size) {
    boolean showsFile() {
      return status == 200 || isMissing();
    }

    boolean isMissing() {
      return status == 404 || status == 410;
    }

    long shown() {
      return isMissing() ? NO_FILE : size;
    }
  }

  /**
   * The digests for one day.
   *
   * @param always bears on any day's report
   * @param ifForbidden bears only on requests that robots.txt forbids
   */
  record Digests(long always, long ifForbidden) {}

  private final Map<Series, List<Answer>> answers = new HashMap<>();

  /** Reads the fetches that bear on the days within this range. */
  FetchEvidence(Store store, CrawlerTable table, TimeRange days) {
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
        Comparator.comparingLong(Answer::time).thenComparingLong(Answer::shown);
    answers.values().forEach(series -> series.sort(inOrder));
  }

  private void add(Crawler crawler, LogLine line) {
    boolean oldProtocol = line.protocol == LogLine.Protocol.HTTP_1_0;
    answers
        .computeIfAbsent(
            new Series(line.host.toString(), crawler.name(), oldProtocol),
            unused -> new ArrayList<>())
        .add(new Answer(line.time, line.status, line.size));
  }

  Digests around(TimeRange day) {
    TimeRange month = day.widen(Settings.ROBOTS_CONTEXT);
    Set<String> outcomes = new HashSet<>();
    long always = 0;
    long ifForbidden = 0;
    for (Map.Entry<Series, List<Answer>> entry : answers.entrySet()) {
      Series series = entry.getKey();
      long name = Hashes.of(series.host + " " + series.crawler + " " + series.oldProtocol);
      List<Answer> near =
          entry.getValue().stream().filter(one -> month.contains(one.time)).toList();
      for (Answer answer : near) {
        if (answer.time < day.from()) {
          always += Hashes.of(Hashes.of(name, answer.time), Hashes.of(answer.status, answer.size));
        }
        if (answer.isMissing() || HttpStatus.isServed(answer.status)) {
          outcomes.add(series.host + (answer.isMissing() ? " missing" : " served"));
        }
      }
      List<Answer> shown = near.stream().filter(Answer::showsFile).toList();
      if (shown.stream().mapToLong(Answer::shown).distinct().count() > 1) {
        long runs = Hashes.of(name, runsAfter(shown, day));
        always += changesOn(shown, day) ? runs : 0;
        ifForbidden += runs;
      }
    }
    return new Digests(always + outcomes.stream().mapToLong(Hashes::of).sum(), ifForbidden);
  }

  /** A digest of the first runs of equal answers that follow the day. */
  private static long runsAfter(List<Answer> series, TimeRange day) {
    long digest = 0;
    int runs = 0;
    int length = 0;
    for (int at = 0; at < series.size(); at++) {
      Answer answer = series.get(at);
      length = startsRun(series, at) ? 1 : length + 1;
      if (answer.time >= day.to()) {
        runs += length == 1 ? 1 : 0;
        digest =
            runs <= MAX_RUNS && length <= CONFIRMING ? Hashes.of(digest, answer.shown()) : digest;
      }
    }
    return digest;
  }

  /** The day on which the file changed says so, whether or not anything is forbidden. */
  private static boolean changesOn(List<Answer> series, TimeRange day) {
    return IntStream.range(1, series.size())
        .anyMatch(at -> startsRun(series, at) && day.contains(series.get(at).time));
  }

  private static boolean startsRun(List<Answer> series, int at) {
    return at == 0 || series.get(at).shown() != series.get(at - 1).shown();
  }
}
