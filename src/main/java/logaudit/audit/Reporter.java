package logaudit.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import logaudit.audit.checks.Takings;
import logaudit.audit.result.Lists;
import logaudit.audit.result.Report;
import logaudit.audit.result.Rerun;
import logaudit.audit.result.Results;
import logaudit.audit.result.Server;
import logaudit.audit.result.Step;
import logaudit.audit.result.Traffic;
import logaudit.audit.result.Windows;
import logaudit.base.Finding;
import logaudit.base.FindingCode;
import logaudit.base.Item;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.base.Version;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.ingest.Gap;
import logaudit.ingest.InputSummary;
import logaudit.ingest.Rejected;
import logaudit.judge.Caller;
import logaudit.judge.Context;
import logaudit.judge.Site;
import logaudit.plan.Plan;
import logaudit.query.Merges;
import logaudit.query.TopUrls;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsVersion;
import logaudit.verdict.CrawlerRules;
import logaudit.verdict.Verdict;

/** Puts the merged tallies together as the report. */
final class Reporter {
  private static final int MAX_GAPS = 100;
  private static final Set<FindingCode> OTHERWISE_SERVED =
      Set.of(FindingCode.ROBOTS_NEVER_SERVED, FindingCode.ROBOTS_CHANGED);

  final Results results;

  private final Context context;
  private final Merges total;
  private final InputSummary reading;
  private final Tally tally;
  private final Timelines timelines;
  private final List<RobotsVersion> files;

  Reporter(Plan plan, Tally tally, Timelines timelines, Traffic traffic, Rerun rerun) {
    this.tally = tally;
    this.timelines = timelines;
    context = plan.context();
    total = plan.totals().merges;
    reading = plan.input();
    files = context.sites().files();
    results = new Results(context, entries(), traffic, rerun, Server.of(reading.formats()));
    results.entries().forEach(this::addLists);
    results.findings.addAll(reading.findings());
  }

  Report report(List<String> subjects) {
    results.findings.sort(Finding.BY_HARM);
    return new Report(
        Report.SCHEMA,
        Version.text(),
        results.ranking.next(idleStep()),
        results.ranking.rows(context.sites()),
        input(reading),
        period(timelines.windows, context.coverage().gaps()),
        robots(),
        List.copyOf(results.entries().values()),
        results.clients,
        results.fleets,
        new Report.People(tally.browsers.count, tally.unattributedForbidden.count),
        tally.unjudgedHosts.list(),
        results.findings,
        results.proposedRules,
        assumptions(reading, results),
        Stream.concat(results.ranking.highlights().stream(), results.caveats.stream()).toList(),
        results.operators,
        results.purposes,
        subjects,
        results.rerun,
        results.breakdowns);
  }

  /** What is left to do when no problem calls for a step. */
  private Step idleStep() {
    if (files.isEmpty() && results.crawlers().findAny().isPresent()) {
      return Step.of(
          "To see who breaks your rules, add --robots with your robots.txt or your site's address.");
    }
    return tally.unjudgedHosts.keys().isEmpty()
        ? Step.NONE
        : Step.of("Judge the other hosts by their own files: add --robots HOST=FILE for each.");
  }

  private Map<Integer, Report.Entry> entries() {
    Comparator<Report.Entry> worstFirst =
        Comparator.comparing((Report.Entry entry) -> !entry.answerable())
            .thenComparingLong(entry -> -entry.violations())
            .thenComparingLong(entry -> -entry.requests())
            .thenComparing(Report.Entry::name);
    Map<Integer, Report.Entry> entries = new LinkedHashMap<>();
    timelines.results.items.stream()
        .sorted(Comparator.comparingInt(Timeline.Result::row))
        .map(timeline -> Map.entry(timeline.row(), entry(timeline)))
        .sorted(Map.Entry.comparingByValue(worstFirst))
        .forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
    return entries;
  }

  private Report.Entry entry(Timeline.Result timeline) {
    CrawlerTally counted = tally.rows.of(timeline.row());
    Caller caller = Caller.of(timeline.row(), context.roster());
    Crawler crawler = caller.crawler();
    CrawlerRules rules =
        CrawlerRules.of(
            files.isEmpty()
                ? RobotsFile.parse(new byte[0])
                : files.get(counted.mainFile(files.size() - 1)).file(),
            crawler);
    Merges counts = counted.merges;
    long fetches = counted.fetches.requests;
    return new Report.Entry(
        crawler.name(),
        crawler.known() ? "known" : "other",
        caller.identity(),
        caller.role(),
        crawler.operator(),
        crawler.purpose(),
        crawler.servesAi(),
        rules.group(),
        files.isEmpty() ? "No robots.txt was given." : rules.why(),
        counts.lines(),
        counts.requests,
        counts.min(),
        counts.max(),
        counts.copies,
        counts.failedAttempts,
        timeline.addresses(),
        counted.urls.distinct(),
        counted.count(Verdict.ALLOWED),
        counted.count(Verdict.VIOLATION),
        counted.count(Verdict.EXEMPT),
        counted.count(Verdict.GRACE),
        counted.count(Verdict.UNCERTAIN),
        counted.count(Verdict.UNJUDGED),
        counted.reasons.list(),
        counted.duringOutage.count,
        counted.violations.report(context, timeline, timelines.lastRefusals(timeline.row())),
        counted.rules.broken(files),
        new Report.RobotsFetches(
            fetches,
            fetches == 0 ? null : counted.fetches.firstSecond(),
            fetches == 0 ? null : counted.fetches.lastSecond(),
            counted.fetchStatuses.list()),
        timeline.pace(),
        timeline.windows(),
        counted.outcomes(),
        new ArrayList<>());
  }

  private void addLists(int row, Report.Entry entry) {
    CrawlerTally counted = tally.rows.of(row);
    Lists lists = Lists.of(entry, results.rerun);
    boolean sized = counted.all.sized;
    List<Item> statuses =
        counted.statuses.list(status -> status == 0 ? "not recorded" : Integer.toString(status));
    List<Item> kept = statuses.subList(0, Math.min(statuses.size(), Takings.KEPT));
    TopUrls forbidden = counted.violations.urls;
    Collections.addAll(
        entry.breakdowns(),
        lists.top(
            "statuses",
            "Statuses",
            "status",
            Item.shown(kept, sized, text -> text),
            statuses.size()),
        lists
            .where("verdict=violation")
            .top("", "Forbidden", "url", forbidden.list(sized, context), forbidden.distinct()),
        lists.top("top_urls", "Top URLs", "url", counted.urls.list(sized, context), entry.urls()));
  }

  private Report.Input input(InputSummary reading) {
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

  private List<Report.RobotsUsed> robots() {
    RuleTally rules = new RuleTally();
    tally.rows.indices().stream()
        .filter(row -> Caller.of(row, context.roster()).answerable())
        .forEach(row -> rules.merge(tally.rows.of(row).rules));
    Map<Integer, List<Report.RuleHits>> byFile = rules.byFile(files);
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
                byFile.getOrDefault(used.size(), List.of()),
                file));
      }
    }
    return used;
  }

  private List<String> assumptions(InputSummary reading, Results results) {
    List<String> assumptions = new ArrayList<>();
    for (Site site : context.sites().all()) {
      List<RobotsVersion> versions = site.history().versions();
      String sources =
          Words.list(versions.stream().map(RobotsVersion::source).distinct().toList(), 3);
      assumptions.add(
          site.host().isEmpty()
              ? "Lines that name no host are all from the site of " + sources + "."
              : site.host() + " (" + site.chosenBy() + ") is judged by " + sources + ".");
      if (versions.size() == 1
          && versions.get(0).liveFrom() == null
          && results.findings.stream()
              .noneMatch(finding -> OTHERWISE_SERVED.contains(finding.code()))) {
        assumptions.add(
            "That file was live throughout, and is the copy that crawlers were served.");
      }
      versions.forEach(version -> assumptions.addAll(version.notes()));
    }
    context.sites().assumption().ifPresent(assumptions::add);
    assumptions.addAll(reading.assumptions());
    assumptions.addAll(context.identities().notes());
    assumptions.addAll(results.assumptions);
    assumptions.add("Only what reached this log counts: a CDN or firewall in front may hide more.");
    return assumptions.stream().distinct().toList();
  }
}
