package logaudit.change.compare;

import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logaudit.base.HttpStatus;
import logaudit.base.Mergeable;
import logaudit.base.TimeRange;
import logaudit.crawler.Crawler;
import logaudit.dedup.Line;
import logaudit.judge.Examples;
import logaudit.judge.FetchHistory;
import logaudit.judge.Judged;
import logaudit.judge.LeftOut;
import logaudit.judge.RulesByCrawler;
import logaudit.judge.Study;
import logaudit.robots.RobotsFile;
import logaudit.verdict.CrawlerRules;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** A comparison's second pass: each crawler's counts on both sides of the change. */
final class CompareTally implements Study<CompareTally> {
  private static final long serialVersionUID = 1;

  /** One window: the requests that belong to it, and its covered time. */
  record Frame(TimeRange range, ComparedTime covered) implements Serializable {}

  /** What every thread's tally needs to know. */
  record Plan(
      int site,
      long changedAt,
      RobotsFile newFile,
      Frame before,
      Frame after,
      long binMillis,
      List<Crawler> leaders)
      implements Serializable {}

  /** One crawler in one window. */
  static final class Counts implements Mergeable<Counts> {
    private static final long serialVersionUID = 1;

    long requests;
    long forbidden;
    long violations;
    long grace;
    long onSameUrls;
    long served;
    long refused;
    long bytes;

    /** Some forbidden request's line gave a size. */
    boolean sized;

    /** Violations at the time, for URLs that the new file allows. */
    long opened;

    final Map<Integer, Long> bins = new HashMap<>();
    final Examples examples = new Examples();

    @Override
    public void merge(Counts other) {
      requests += other.requests;
      forbidden += other.forbidden;
      violations += other.violations;
      grace += other.grace;
      onSameUrls += other.onSameUrls;
      opened += other.opened;
      served += other.served;
      refused += other.refused;
      bytes += other.bytes;
      sized |= other.sized;
      other.bins.forEach((bin, count) -> bins.merge(bin, count, Long::sum));
      examples.merge(other.examples);
    }
  }

  /** Everyone in one window. */
  static final class Traffic implements Mergeable<Traffic> {
    private static final long serialVersionUID = 1;

    final Map<Integer, Counts> byCrawler = new HashMap<>();
    long crawlers;
    long people;

    Counts of(int crawler) {
      return byCrawler.computeIfAbsent(crawler, unused -> new Counts());
    }

    @Override
    public void merge(Traffic other) {
      other.byCrawler.forEach((crawler, counts) -> of(crawler).merge(counts));
      crawlers += other.crawlers;
      people += other.people;
    }
  }

  final Traffic before = new Traffic();
  final Traffic after = new Traffic();
  final Set<String> operatorsThatReread = new HashSet<>();
  final LeftOut leftOut = new LeftOut();

  private final Plan plan;
  private final RulesByCrawler newRules;
  private transient @Nullable List<CrawlerRules> leaders;

  CompareTally(Plan plan) {
    this.plan = plan;
    newRules = new RulesByCrawler(plan.newFile);
  }

  @Override
  public void add(Judged judged) {
    long time = judged.request.time;
    if (judged.crawler != null
        && time >= plan.changedAt
        && RulesByCrawler.counts(judged, plan.site)
        && judged.answerable()
        && FetchHistory.isFetch(judged)
        && HttpStatus.isServed(judged.request.line.status)) {
      operatorsThatReread.add(judged.crawler.operatorOrName());
    }
    if (plan.before.range.contains(time)) {
      add(judged, before, plan.before.covered);
    } else if (plan.after.range.contains(time)) {
      add(judged, after, plan.after.covered);
    }
  }

  private void add(Judged judged, Traffic traffic, ComparedTime covered) {
    if (!RulesByCrawler.counts(judged, plan.site)) {
      traffic.people += judged.crawler == null && RulesByCrawler.isTo(judged, plan.site) ? 1 : 0;
      leftOut.add(judged, plan.site);
      return;
    }
    traffic.crawlers++;
    Counts counts = traffic.of(judged.crawlerIndex);
    counts.requests++;
    counts.onSameUrls += isOnSameUrls(judged.target()) ? 1 : 0;
    if (newRules.judge(judged).allowed()) {
      counts.opened += judged.ruling.verdict() == Verdict.VIOLATION ? 1 : 0;
      return;
    }
    counts.forbidden++;
    Line line = judged.request.line;
    counts.served += HttpStatus.isServed(line.status) ? 1 : 0;
    counts.refused += HttpStatus.isRefused(line.status) ? 1 : 0;
    counts.bytes += Math.max(0, line.size);
    counts.sized |= line.size >= 0;
    counts.bins.merge((int) (covered.offset(judged.request.time) / plan.binMillis), 1L, Long::sum);
    counts.grace += judged.ruling.verdict() == Verdict.GRACE ? 1 : 0;
    if (judged.ruling.verdict() == Verdict.VIOLATION) {
      counts.violations++;
      counts.examples.offer(judged);
    }
  }

  private boolean isOnSameUrls(byte[] target) {
    if (leaders == null) {
      leaders = plan.leaders.stream().map(each -> CrawlerRules.of(plan.newFile, each)).toList();
    }
    for (CrawlerRules rules : leaders) {
      if (!rules.judge(target).allowed()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void merge(CompareTally other) {
    before.merge(other.before);
    after.merge(other.after);
    operatorsThatReread.addAll(other.operatorsThatReread);
    leftOut.merge(other.leftOut);
  }
}
