package logaudit.report.audit;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import logaudit.audit.Report;
import logaudit.base.Finding;
import logaudit.base.Words;
import logaudit.identity.Identity;
import logaudit.report.kit.Chart;
import logaudit.report.kit.Html;
import org.jspecify.annotations.Nullable;

/** The audit as one page. Its methods are the names that the "audit" template uses. */
public final class AuditHtml {
  private static final int MAX_HOSTS = 3;
  private static final int OPEN_FINDINGS = 2;
  private static final int OPEN_FILES = 3;

  private final Report report;
  private final List<Report.Entry> violators;
  private final AuditCharts charts;

  /** The findings of one code: the first few, and the rest behind a fold. */
  record Findings(String severity, String code, List<Finding> first, List<Finding> rest) {
    String more() {
      return rest.isEmpty() ? "" : Words.number(rest.size()) + " more of this kind";
    }
  }

  private AuditHtml(Report report) {
    this.report = report;
    violators = AuditWords.violators(report);
    charts = new AuditCharts(report);
  }

  public static void write(Report report, PrintWriter out) {
    write(report, List.of(), out);
  }

  public static void write(Report report, List<Html.Link> links, PrintWriter out) {
    AuditHtml page = new AuditHtml(report);
    Html.write(page.subject() + ", " + AuditWords.period(report), "audit", page, links, out);
  }

  String subject() {
    List<String> hosts =
        report.robots().stream()
            .map(Report.RobotsUsed::host)
            .filter(host -> !host.isEmpty())
            .distinct()
            .toList();
    return "Crawler audit" + (hosts.isEmpty() ? "" : " of " + Words.list(hosts, MAX_HOSTS));
  }

  String headline() {
    return AuditWords.headline(report);
  }

  /** Green is for a log in which every crawler's request was found to be allowed. */
  String tone() {
    if (!violators.isEmpty()) {
      return "bad";
    }
    boolean allAllowed =
        report.crawlers().stream().allMatch(entry -> entry.allowed() == entry.requests());
    return allAllowed && hasCrawlers() ? "good" : "plain";
  }

  /** Whoever is sent the page must learn this along with the accusation. */
  boolean unverified() {
    return violators.stream().anyMatch(entry -> entry.identity() != Identity.VERIFIED);
  }

  List<Html.Tile> tiles() {
    long requests = report.crawlers().stream().mapToLong(Report.Entry::requests).sum();
    List<Report.Violations> details =
        violators.stream().map(Report.Entry::violationDetail).filter(Objects::nonNull).toList();
    long served = details.stream().mapToLong(Report.Violations::served).sum();
    long bytes = details.stream().mapToLong(Report.Violations::bytes).sum();
    return List.of(
        new Html.Tile(
            "Violations",
            Words.number(report.violations()),
            Words.percent(report.violations(), requests)
                + " of "
                + Words.count(requests, "crawler request")),
        new Html.Tile(
            "Violators",
            Words.number(names(violators)),
            "of " + Words.count(names(report.crawlers()), "crawler") + " seen"),
        new Html.Tile("Violations served", Words.number(served), Words.size(bytes) + " sent"),
        new Html.Tile(
            "All requests",
            Words.number(report.input().requests()),
            "from " + Words.count(report.input().lines(), "log line")));
  }

  @Nullable Chart chart() {
    return charts.overview();
  }

  boolean hasFindings() {
    return !report.findings().isEmpty();
  }

  List<Findings> findings() {
    Map<String, List<Finding>> byKind = new LinkedHashMap<>();
    for (Finding finding : report.findings()) {
      String kind = finding.severity() + " " + finding.code();
      byKind.computeIfAbsent(kind, unused -> new ArrayList<>()).add(finding);
    }
    List<Findings> groups = new ArrayList<>();
    for (List<Finding> all : byKind.values()) {
      int open = Math.min(all.size(), OPEN_FINDINGS);
      groups.add(
          new Findings(
              Words.label(all.get(0).severity()),
              all.get(0).code().toString(),
              all.subList(0, open),
              all.subList(open, all.size())));
    }
    return groups;
  }

  boolean hasCrawlers() {
    return !report.crawlers().isEmpty();
  }

  List<CrawlerHtml> crawlers() {
    return report.crawlers().stream().map(entry -> new CrawlerHtml(report, entry, charts)).toList();
  }

  List<RobotsHtml> robots() {
    List<String> summaries = AuditWords.robots(report);
    List<RobotsHtml> files = new ArrayList<>();
    for (Report.RobotsUsed used : report.robots()) {
      boolean open = summaries.size() - files.size() <= OPEN_FILES;
      files.add(RobotsHtml.of(used, summaries.get(files.size()), open));
    }
    return files;
  }

  List<Html.Fact> facts() {
    return List.of(
        new Html.Fact("Read", AuditWords.read(report)),
        new Html.Fact("Assumed", report.assumptions()),
        new Html.Fact("Next", AuditWords.next(report)));
  }

  private static long names(List<Report.Entry> entries) {
    return entries.stream().map(Report.Entry::name).distinct().count();
  }
}
