package logaudit.judge.delivery;

import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import logaudit.base.TimeRange;

/** One site's fetches of /robots.txt. They are added in time order. */
public final class SiteFetches implements Serializable {
  /**
   * No fetch further from a request bears on its verdict, so no time range can change one. Google
   * keeps a last good copy this long.
   */
  static final long REACH = Duration.ofDays(30).toMillis();

  private static final long serialVersionUID = 1;

  final SizeHistory sizes = new SizeHistory();
  final Failures failures;

  private final Map<String, Answers> toAnyClaim = new HashMap<>();
  private final Map<String, Answers> toVerified = new HashMap<>();
  private final Answers reads = new Answers();

  /** For each operator of the table that was told there is no file, when it was. */
  private final Map<String, Moments> toldMissing = new TreeMap<>();

  private final Map<String, Moments> verifiedToldMissing = new TreeMap<>();

  /** Findings speak only of the fetches in {@code range}. */
  public SiteFetches(TimeRange range) {
    failures = new Failures(range);
  }

  public void add(LoggedFetch fetch) {
    LoggedFetch.Outcome outcome = fetch.outcome();
    // Nobody can forge a 200, so whoever got one proves that the file was there.
    if (outcome == LoggedFetch.Outcome.READ) {
      reads.add(fetch);
    }
    if (!fetch.witness() || outcome == LoggedFetch.Outcome.NOTHING) {
      return;
    }
    String operator = fetch.reader().operator();
    Answers answers = toAnyClaim.computeIfAbsent(operator, unused -> new Answers());
    answers.add(fetch);
    if (fetch.reader().verified()) {
      toVerified.computeIfAbsent(operator, unused -> new Answers()).add(fetch);
    }
    if (outcome == LoggedFetch.Outcome.MISSING && fetch.reader().crawler().known()) {
      toldMissing.put(operator, answers.of(outcome));
      if (fetch.reader().verified()) {
        verifiedToldMissing.put(operator, answersTo(fetch.reader()).of(outcome));
      }
    }
    sizes.add(fetch);
    if (fetch.byCrawler()) {
      failures.add(fetch);
    }
  }

  Answers answersTo(Reader reader) {
    return Objects.requireNonNullElseGet(
        (reader.verified() ? toVerified : toAnyClaim).get(reader.operator()), Answers::new);
  }

  /** Several operators were told that there is no file, in a stretch in which nobody read one. */
  public boolean hadNoFile(long time) {
    if (toldMissing.size() < 2) {
      return false;
    }
    long lastRead = reads.of(LoggedFetch.Outcome.READ).last(time - REACH, time);
    long end = reads.of(LoggedFetch.Outcome.READ).next(time, time + REACH);
    int operators = 0;
    long first = end;
    // A stranger can earn a 404 with a made-up host, so it cannot show that a file was removed.
    for (Moments told : (lastRead == Moments.NEVER ? toldMissing : verifiedToldMissing).values()) {
      long next = told.next(Math.max(lastRead, time - REACH), end);
      operators += next < end ? 1 : 0;
      first = Math.min(first, next);
    }
    return operators >= 2 && (lastRead == Moments.NEVER || first <= time);
  }

  Map<String, Moments> toldMissing() {
    return toldMissing;
  }
}
