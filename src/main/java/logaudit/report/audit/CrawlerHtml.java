package logaudit.report.audit;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import logaudit.audit.Report;
import logaudit.base.Printable;
import logaudit.base.Words;
import logaudit.identity.Identity;
import logaudit.judge.Example;
import logaudit.report.kit.Html;

/** One row of the crawler table and what it opens into, for the "crawler" template. */
public final class CrawlerHtml {
  private static final int MAX_RULES = 10;
  private static final int MAX_NAME_LENGTH = 80;
  private static final int MAX_TEXT_LENGTH = 400;

  private final Report report;
  private final Report.Entry entry;
  private final AuditCharts charts;

  /** The requests for one URL, or against one rule. */
  record Hit(String count, String place, String text) {}

  /** A list of hits, and how many more there are. */
  record Hits(String heading, List<Hit> hits, String more) {}

  /** One request with the log lines that show it, for the "evidence" template. */
  public record Proof(String time, String request, int status, String sources) {
    public static List<Proof> of(List<Example> examples, ZoneId zone) {
      return examples.stream()
          .map(
              example ->
                  new Proof(
                      Words.minute(example.time(), zone),
                      Printable.of(example.method() + " " + example.url(), MAX_TEXT_LENGTH),
                      example.status(),
                      AuditWords.sources(example.sources())))
          .toList();
    }
  }

  CrawlerHtml(Report report, Report.Entry entry, AuditCharts charts) {
    this.report = report;
    this.entry = entry;
    this.charts = charts;
  }

  /** An impostor's requests must never stand under the bare name of the crawler that it copies. */
  static String name(Report.Entry entry) {
    return (entry.identity() == Identity.IMPOSTOR ? "Impostors of " : "")
        + Printable.of(entry.name(), MAX_NAME_LENGTH);
  }

  String title() {
    return name(entry);
  }

  String operator() {
    return entry.identity() == Identity.IMPOSTOR ? "" : entry.operator();
  }

  String identity() {
    return Words.label(entry.identity());
  }

  String group() {
    return entry.group().isEmpty() ? "(none)" : Printable.of(entry.group(), MAX_NAME_LENGTH);
  }

  String lines() {
    return Words.number(entry.lines());
  }

  String requests() {
    return Words.number(entry.requests());
  }

  String addresses() {
    return Words.number(entry.addresses());
  }

  String violations() {
    return Words.number(entry.violations());
  }

  String share() {
    return entry.violations() == 0 ? "" : Words.percent(entry.violations(), entry.requests());
  }

  AuditCharts.Spark spark() {
    return charts.spark(entry);
  }

  List<Html.Fact> facts() {
    boolean impostor = entry.identity() == Identity.IMPOSTOR;
    Report.Violations detail = entry.violationDetail();
    return List.of(
        new Html.Fact("Identity", List.of(identity() + ": " + identityMeaning())),
        new Html.Fact("Group", List.of(entry.groupReason())),
        new Html.Fact("Count", List.of(AuditWords.count(entry))),
        new Html.Fact("Verdicts", verdicts()),
        new Html.Fact("Violations", detail == null ? List.of() : violations(detail)),
        new Html.Fact("Pace", List.of(AuditWords.pace(entry.pace()))),
        new Html.Fact(
            "robots.txt", impostor ? List.of() : List.of(AuditWords.fetches(report, entry))));
  }

  List<Hits> lists() {
    Report.Violations detail = entry.violationDetail();
    if (detail == null) {
      return List.of();
    }
    List<Hit> rules =
        entry.rules().stream()
            .limit(MAX_RULES)
            .map(rule -> hit(rule.violations(), place(rule), rule.text()))
            .toList();
    List<Hit> urls =
        detail.topUrls().stream().map(url -> hit(url.requests(), "", url.text())).toList();
    return List.of(
        hits("Rules broken", rules, entry.rules().size(), "rule"),
        hits("Top forbidden URLs", urls, detail.urls(), "URL"));
  }

  List<Proof> proofs() {
    Report.Violations detail = entry.violationDetail();
    return detail == null ? List.of() : Proof.of(detail.examples(), AuditWords.zone(report));
  }

  private String identityMeaning() {
    return switch (entry.identity()) {
      case CLAIMED -> "the name comes from the user agent, and was not checked";
      case VERIFIED -> "its addresses belong to its operator";
      case UNVERIFIABLE -> "its addresses could be neither confirmed nor ruled out";
      case IMPOSTOR -> "these requests only borrow the name, and do not count against its operator";
    };
  }

  private List<String> violations(Report.Violations detail) {
    ZoneId zone = AuditWords.zone(report);
    List<String> texts = new ArrayList<>();
    texts.add(AuditWords.outcome(detail));
    texts.add(
        "first on "
            + Words.minute(detail.first(), zone)
            + ", last on "
            + Words.minute(detail.last(), zone));
    if (detail.min() != detail.max()) {
      texts.add(
          Words.number(detail.min())
              + " to "
              + Words.number(detail.max())
              + " violations, where the log cannot decide");
    }
    return texts;
  }

  private List<String> verdicts() {
    List<String> parts = new ArrayList<>();
    parts.add(Words.count(entry.violations(), "violation"));
    long[] counts = {
      entry.allowed(), entry.exempt(), entry.grace(), entry.uncertain(), entry.unjudged()
    };
    String[] labels = {" allowed", " exempt", " in grace", " uncertain", " unjudged"};
    for (int at = 0; at < counts.length; at++) {
      if (counts[at] > 0) {
        parts.add(Words.number(counts[at]) + labels[at]);
      }
    }
    List<String> texts = new ArrayList<>(List.of(String.join(", ", parts)));
    texts.addAll(AuditWords.others(entry));
    return texts;
  }

  private String place(Report.RuleHits rule) {
    return (report.robots().size() == 1 ? "line " : rule.source() + ":") + rule.line();
  }

  private static Hit hit(long count, String place, String text) {
    return new Hit(Words.number(count), place, Printable.of(text, MAX_TEXT_LENGTH));
  }

  private static Hits hits(String heading, List<Hit> hits, long total, String noun) {
    long more = total - hits.size();
    return new Hits(heading, hits, more <= 0 ? "" : "and " + Words.count(more, "more " + noun));
  }
}
