package logaudit.change.compare;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.base.Words;
import logaudit.change.compare.CompareTally.Counts;
import logaudit.change.compare.CompareTally.Frame;
import logaudit.change.compare.CompareTally.Traffic;
import logaudit.change.compare.Comparison.Caveat;
import logaudit.change.compare.Comparison.Entry;
import logaudit.change.compare.Comparison.Side;
import logaudit.change.compare.Comparison.Trend;
import logaudit.crawler.Crawler;
import logaudit.ingest.Coverage;
import logaudit.ingest.Gap;
import logaudit.ingest.Needs;
import logaudit.judge.Context;
import logaudit.judge.Replay;
import logaudit.judge.Site;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsHistory;
import logaudit.robots.RobotsVersion;
import org.jspecify.annotations.Nullable;

/** Measures a change of robots.txt: each crawler's rate of forbidden requests, before and after. */
public final class Comparer {
  /** Only crawlers' requests are judged, and every run keeps their targets. */
  public static final Needs NEEDS = Needs.NOTHING;

  /** A block may start a little after the time that the user gives, so a few may get through. */
  private static final int MIN_REFUSED_PER_SERVED = 50;

  private static final int BINS_IN_SHORTER_WINDOW = 10;
  private static final int MAX_BINS = 100_000;
  private static final int MAX_CHART_BINS = 60;
  private static final int MAX_NAMES = 5;

  /** A whole day's log starts and ends a little short of midnight. */
  public static final Duration FULL_DAY = Duration.ofDays(1).minus(ComparedTime.LULL);

  private final Context context;
  private final CompareTally.Plan plan;
  private final CompareTally tally;
  private final long chartStep;

  /**
   * Which change to measure.
   *
   * @param version the new file's position in the site's history; at least 1
   * @param beforeUntil where the earlier window ends; null for the change
   * @param afterSince where the later window starts; null for the change
   */
  public record Question(
      Site site, int version, @Nullable Instant beforeUntil, @Nullable Instant afterSince) {}

  private Comparer(Context context, CompareTally.Plan plan, CompareTally tally) {
    this.context = context;
    this.plan = plan;
    this.tally = tally;
    long longer = Math.max(plan.before().covered().millis(), plan.after().covered().millis());
    chartStep = Math.max(1, roundedUp(longer, plan.binMillis() * MAX_CHART_BINS));
  }

  /** The context must report every crawler, since the others show that the log was running. */
  public static Comparison compare(Context context, Replay replay, Question question) {
    RobotsHistory history = question.site.history();
    int version = question.version;
    int site = question.site.index();
    long changedAt = history.start(version);
    TimeRange asked = context.settings().range();
    TimeRange apart = TimeRange.of(question.afterSince, question.beforeUntil);
    long replaced =
        version + 1 < history.versions().size() ? history.start(version + 1) : asked.to();
    TimeRange earlier = within(asked, history.start(version - 1), Math.min(changedAt, apart.to()));
    TimeRange later = within(asked, Math.max(changedAt, apart.from()), replaced);
    RobotsFile newFile = history.versions().get(version).file();

    Baseline baseline = replay.study(unused -> new Baseline(site, earlier, newFile));
    Coverage log = baseline.coverage(context);
    ComparedTime before = new ComparedTime(log, earlier);
    ComparedTime after = new ComparedTime(log, later);
    ComparedTime.reachLimits(before, after);
    CompareTally.Plan plan =
        new CompareTally.Plan(
            site,
            changedAt,
            newFile,
            new Frame(earlier, before),
            new Frame(later, after),
            binMillis(before.millis(), after.millis()),
            baseline.leaders(context, newFile));
    return new Comparer(context, plan, replay.study(unused -> new CompareTally(plan)))
        .conclude(question);
  }

  private static TimeRange within(TimeRange asked, long from, long to) {
    return new TimeRange(Math.max(asked.from(), from), Math.min(asked.to(), to));
  }

  private static long binMillis(long before, long after) {
    long longer = Math.max(before, after);
    long shorter = before == 0 || after == 0 ? longer : Math.min(before, after);
    return Math.max(1, Math.max(shorter / BINS_IN_SHORTER_WINDOW, longer / MAX_BINS));
  }

  private Comparison conclude(Question question) {
    Site site = question.site;
    RobotsVersion old = site.history().versions().get(question.version - 1);
    RobotsVersion live = site.history().versions().get(question.version);
    Set<Integer> seen = new TreeSet<>(tally.before.byCrawler.keySet());
    seen.addAll(tally.after.byCrawler.keySet());
    List<Entry> entries = new ArrayList<>(seen.stream().map(this::entry).toList());
    entries.sort(
        Comparator.comparingLong(
                (Entry each) -> -each.before().forbidden() - each.after().forbidden())
            .thenComparingLong(each -> -each.before().requests() - each.after().requests())
            .thenComparing(Entry::name));
    List<String> notes = new ArrayList<>(old.notes());
    notes.addAll(live.notes());
    if (old.file().equals(live.file())) {
      notes.add("The two files are the same, so no edit of robots.txt explains a difference.");
    }
    opened(seen).ifPresent(notes::add);
    notes.addAll(tally.leftOut.notes());
    return new Comparison(
        1,
        site.host(),
        Words.zone(context.settings().zone()),
        Instant.ofEpochMilli(plan.changedAt()),
        window(old, plan.before().covered(), tally.before),
        window(live, plan.after().covered(), tally.after),
        plan.binMillis() * chartStep / 1000.0,
        gaps(),
        entries,
        notes);
  }

  /** Violations that end because their rule is gone must not pass for a success. */
  private Optional<String> opened(Set<Integer> crawlers) {
    List<String> counts =
        crawlers.stream()
            .filter(index -> tally.before.of(index).opened > 0)
            .map(
                index ->
                    Words.number(tally.before.of(index).opened)
                        + " by "
                        + context.roster().get(index).name())
            .toList();
    return counts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The new file allows requests that were violations before it, so they are not measured: "
                + Words.list(counts, MAX_NAMES)
                + ". If you did not mean that, run logaudit lint on it.");
  }

  private static Comparison.Window window(
      RobotsVersion robots, ComparedTime covered, Traffic traffic) {
    return new Comparison.Window(
        robots.source(),
        covered.isEmpty() ? null : Instant.ofEpochMilli(covered.start()),
        covered.isEmpty() ? null : Instant.ofEpochMilli(covered.end()),
        covered.seconds(),
        traffic.crawlers,
        traffic.people);
  }

  private List<Gap> gaps() {
    ComparedTime before = plan.before().covered();
    ComparedTime after = plan.after().covered();
    List<TimeRange> gaps = new ArrayList<>(before.gaps());
    if (!before.isEmpty()
        && !after.isEmpty()
        && plan.before().range().to() == plan.after().range().from()
        && after.start() - before.end() > ComparedTime.LULL.toMillis()) {
      gaps.add(new TimeRange(before.end(), after.start()));
    }
    gaps.addAll(after.gaps());
    return gaps.stream()
        .map(gap -> new Gap(Times.second(gap.from()), Times.second(gap.to())))
        .toList();
  }

  private Entry entry(int index) {
    Crawler crawler = context.roster().get(index);
    Counts before = tally.before.of(index);
    Counts after = tally.after.of(index);
    long timeBefore = plan.before().covered().millis();
    long timeAfter = plan.after().covered().millis();
    boolean hasData = timeBefore > 0 && timeAfter > 0;
    double dispersion =
        Math.max(
            RateRatio.dispersion(before.bins, timeBefore / plan.binMillis()),
            RateRatio.dispersion(after.bins, timeAfter / plan.binMillis()));
    RateRatio rates =
        hasData && before.forbidden > 0
            ? RateRatio.of(
                before.forbidden,
                (double) timeBefore,
                after.forbidden,
                (double) timeAfter,
                dispersion)
            : null;
    boolean charted = before.forbidden + after.forbidden > 0;
    boolean nowRefused =
        hasData && before.served > 0 && !isTurnedAway(before) && isTurnedAway(after);
    boolean eased = nowRefused || (rates != null && rates.trend() == Trend.FELL);
    long saved =
        eased && (after.sized || after.forbidden == 0)
            ? Math.round((double) before.bytes * timeAfter / timeBefore) - after.bytes
            : 0;
    return new Entry(
        crawler.name(),
        crawler.operator(),
        side(before, plan.before().covered(), tally.before, charted),
        side(after, plan.after().covered(), tally.after, charted),
        rates == null ? null : (double) before.forbidden * timeAfter / timeBefore,
        rates == null ? null : rates.ratio(),
        rates == null ? null : rates.low(),
        rates == null ? null : rates.high(),
        rates == null ? null : rates.p(),
        rates == null ? null : dispersion,
        rates != null ? rates.trend() : hasData ? Trend.NO_BASELINE : Trend.NO_DATA,
        caveats(crawler, after),
        after.violations > 0,
        nowRefused,
        saved > 0 ? saved : null,
        hasData && before.onSameUrls == 0 && after.onSameUrls > 0,
        crawler.cacheTime().toSeconds(),
        after.examples.list(context));
  }

  private static boolean isTurnedAway(Counts counts) {
    return counts.refused > 0 && counts.refused >= MIN_REFUSED_PER_SERVED * counts.served;
  }

  private Side side(Counts counts, ComparedTime covered, Traffic traffic, boolean charted) {
    long[] bins =
        new long[charted ? (int) roundedUp(covered.millis(), plan.binMillis() * chartStep) : 0];
    if (bins.length > 0) {
      counts.bins.forEach((bin, count) -> bins[(int) (bin / chartStep)] += count);
    }
    return new Side(
        counts.requests,
        counts.forbidden,
        counts.violations,
        counts.grace,
        counts.served,
        counts.refused,
        counts.sized || counts.forbidden == 0 ? counts.bytes : null,
        counts.onSameUrls,
        covered.seconds(),
        traffic.crawlers - counts.requests,
        Arrays.stream(bins).boxed().toList());
  }

  private List<Caveat> caveats(Crawler crawler, Counts after) {
    ComparedTime later = plan.after().covered();
    List<Caveat> caveats = new ArrayList<>();
    if (Math.min(plan.before().covered().millis(), later.millis()) < FULL_DAY.toMillis()) {
      caveats.add(Caveat.SHORT);
    }
    if (!later.isEmpty() && later.start() - plan.changedAt() < crawler.cacheTime().toMillis()) {
      caveats.add(Caveat.CACHE);
    }
    if (!tally.operatorsThatReread.contains(crawler.operatorOrName())) {
      caveats.add(Caveat.NOT_REREAD);
    }
    if (after.requests == 0) {
      caveats.add(Caveat.ABSENT);
    }
    return caveats;
  }

  private static long roundedUp(long length, long unit) {
    return (length + unit - 1) / unit;
  }
}
