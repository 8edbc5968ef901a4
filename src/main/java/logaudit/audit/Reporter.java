package logaudit.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import logaudit.base.Finding;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.ingest.Gap;
import logaudit.ingest.InputSummary;
import logaudit.ingest.Rejected;
import logaudit.judge.Caller;
import logaudit.judge.Context;
import logaudit.judge.Site;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsVersion;
import logaudit.verdict.CrawlerRules;
import logaudit.verdict.Verdict;

/** Puts the merged tallies together as the report. */
public final class Reporter {
  private static final int MAX_GAPS = 100;

  private final Context context;
  private final Tally tally;
  private final Timelines timelines;
  private final List<RobotsVersion> files;

  public Reporter(Context context, Tally tally, Timelines timelines) {
    this.context = context;
    this.tally = tally;
    this.timelines = timelines;
    files = context.sites().files();
  }

  public Report report(InputSummary reading, Windows windows) {
    List<Report.Entry> entries = new ArrayList<>();
    List<Finding> findings = new ArrayList<>(context.fetches().findings(context));
    findings.addAll(reading.findings());
    RuleTally allRules = new RuleTally();
    for (int row : rowsInOrder()) {
      CrawlerTally counted = Objects.requireNonNull(tally.rows[row]);
      Timeline.Result timeline = Objects.requireNonNull(timelines.byRow.get(row));
      Report.Entry entry = entry(row, counted, timeline);
      entries.add(entry);
      allRules.merge(counted.rules);
      findings.addAll(TrafficFindings.ofCrawler(entry, counted, tally, context));
      findings.addAll(timeline.findings());
    }
    List<TimeRange> gaps = context.coverage().gaps();
    findings.addAll(tally.traps.findings(context.roster()));
    findings.addAll(timelines.suspects.findings(context, tally));
    findings.addAll(TrafficFindings.ofGaps(gaps, context));
    findings.sort(Comparator.comparing(Finding::severity));
    return new Report(
        Report.SCHEMA,
        input(reading),
        period(windows, gaps),
        robots(allRules),
        entries,
        new Report.People(tally.people, tally.unattributedForbidden),
        counts(tally.unjudgedHosts),
        findings,
        tally.traps.proposedRules(),
        assumptions(reading));
  }

  private List<Integer> rowsInOrder() {
    Function<Integer, CrawlerTally> counted = row -> Objects.requireNonNull(tally.rows[row]);
    return IntStream.range(0, tally.rows.length)
        .filter(row -> tally.rows[row] != null)
        .boxed()
        .sorted(
            Comparator.comparingLong((Integer row) -> -counted.apply(row).count(Verdict.VIOLATION))
                .thenComparingLong(row -> -counted.apply(row).counts.requests)
                .thenComparing(row -> Caller.of(row, context.roster()).crawler().name()))
        .toList();
  }

  private Report.Entry entry(int row, CrawlerTally counted, Timeline.Result timeline) {
    Crawler crawler = Caller.of(row, context.roster()).crawler();
    CrawlerRules rules =
        CrawlerRules.of(
            files.isEmpty() ? RobotsFile.parse(new byte[0]) : files.get(counted.mainFile()).file(),
            crawler);
    Counts counts = counted.counts;
    long fetches = counted.fetchStatuses.values().stream().mapToLong(Long::longValue).sum();
    return new Report.Entry(
        crawler.name(),
        crawler.known() ? "known" : "other",
        Caller.of(row, context.roster()).identity(),
        Caller.of(row, context.roster()).role(),
        crawler.operator(),
        crawler.purpose(),
        rules.group(),
        rules.why(),
        counts.lines(),
        counts.requests,
        counts.min(),
        counts.max(),
        counts.copies,
        counts.failedAttempts,
        timeline.addresses(),
        counted.urls,
        counted.count(Verdict.ALLOWED),
        counted.count(Verdict.VIOLATION),
        counted.count(Verdict.EXEMPT),
        counted.count(Verdict.GRACE),
        counted.count(Verdict.UNCERTAIN),
        counted.count(Verdict.UNJUDGED),
        counts(counted.reasons),
        counted.duringOutage,
        counted.violations.report(context, timeline.violatingAddresses()),
        counted.rules.broken(files),
        new Report.RobotsFetches(
            fetches,
            fetches == 0 ? null : Times.second(counted.firstFetch),
            fetches == 0 ? null : Times.second(counted.lastFetch),
            counts(counted.fetchStatuses)),
        timeline.pace(),
        timeline.windows());
  }

  private Report.Input input(InputSummary reading) {
    Counts total = tally.total;
    long unreadable = reading.unreadable().stream().mapToLong(Rejected::lines).sum();
    return new Report.Input(
        total.lines() + reading.internal() + unreadable,
        unreadable,
        total.requests,
        total.min(),
        total.max(),
        total.copies,
        total.failedAttempts,
        reading.internal(),
        reading.duplicates(),
        context.files().size(),
        reading.formats(),
        reading.unreadable(),
        total.copies == 0 ? List.of() : reading.layers(),
        reading.notes());
  }

  private Report.Period period(Windows windows, List<TimeRange> gaps) {
    TimeRange span = context.coverage().isEmpty() ? null : context.coverage().span();
    return new Report.Period(
        span == null ? null : Times.second(span.from()),
        span == null ? null : Times.second(span.to()),
        Words.zone(windows.zone()),
        windows.length().toSeconds(),
        gaps.stream()
            .limit(MAX_GAPS)
            .map(gap -> new Gap(Times.second(gap.from()), Times.second(gap.to())))
            .toList());
  }

  private List<Report.RobotsUsed> robots(RuleTally rules) {
    List<Report.RobotsUsed> used = new ArrayList<>();
    for (Site site : context.sites().all()) {
      for (RobotsVersion version : site.history().versions()) {
        RobotsFile file = version.file();
        used.add(
            new Report.RobotsUsed(
                version.source(),
                site.host(),
                site.chosenBy(),
                version.liveFrom(),
                file.size(),
                file.sha256(),
                rules.of(used.size(), files),
                file));
      }
    }
    return used;
  }

  private List<String> assumptions(InputSummary reading) {
    List<String> assumptions = new ArrayList<>();
    for (Site site : context.sites().all()) {
      List<RobotsVersion> versions = site.history().versions();
      String sources =
          Words.list(versions.stream().map(RobotsVersion::source).distinct().toList(), 3);
      assumptions.add(
          site.host().isEmpty()
              ? "Lines that name no host are all from the site of " + sources + "."
              : site.host() + " (" + site.chosenBy() + ") is judged by " + sources + ".");
      if (versions.size() == 1 && versions.get(0).liveFrom() == null) {
        assumptions.add(
            "That file was live throughout, and is the copy that crawlers were served.");
      }
      versions.forEach(version -> assumptions.addAll(version.notes()));
    }
    assumptions.addAll(reading.assumptions());
    assumptions.addAll(context.identities().notes());
    assumptions.add("Only what reached this log counts: a CDN or firewall in front may hide more.");
    return assumptions.stream().distinct().toList();
  }

  private static List<Report.Count> counts(Map<String, Long> byText) {
    return byText.entrySet().stream()
        .map(entry -> new Report.Count(entry.getKey(), entry.getValue()))
        .sorted()
        .toList();
  }
}
