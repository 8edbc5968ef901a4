package logaudit.report.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import logaudit.audit.Report;
import logaudit.base.Finding;
import logaudit.base.FindingCode;
import logaudit.base.Printable;
import logaudit.base.Words;
import logaudit.identity.Identity;
import logaudit.judge.Example;
import logaudit.report.kit.Page;

/** The audit for a terminal: the answer first, then the table, the worst violators and the rest. */
public final class AuditText {
  private static final String BARS = "▁▂▃▄▅▆▇█";
  private static final int MAX_ROWS = 25;
  private static final int MAX_DETAILED = 5;
  private static final int MAX_ITEMS = 3;
  private static final int MAX_ITEMS_WHEN_CHOSEN = 20;

  private final Report report;
  private final boolean chosen;
  private final int items;
  private final TimeAxis axis;

  /** {@code chosen}: the user named the crawlers, so each is shown in full. */
  public AuditText(Report report, boolean chosen) {
    this.report = report;
    this.chosen = chosen;
    items = chosen ? MAX_ITEMS_WHEN_CHOSEN : MAX_ITEMS;
    axis = new TimeAxis(report, 84);
  }

  public void write(Page page) {
    page.paragraph(AuditWords.headline(report));
    table(page);
    List<Report.Entry> detailed =
        report.crawlers().stream().filter(entry -> chosen || entry.violations() > 0).toList();
    detailed.stream()
        .limit(chosen ? MAX_ROWS : MAX_DETAILED)
        .forEach(entry -> details(page, entry));
    if (!chosen && detailed.size() > MAX_DETAILED) {
      page.blank();
      page.paragraph(
          "For the other "
              + Words.count(detailed.size() - MAX_DETAILED, "violator")
              + ", add --crawler NAME.");
    }
    notViolations(page);
    findings(page);
    page.blank();
    page.entry("Proposed", report.proposedRules());
    List<String> read = AuditWords.read(report);
    page.entry("Read", sentences(read.get(0)));
    page.entry("", read.subList(1, read.size()));
    page.entry("Judged by", AuditWords.robots(report));
    page.entry("Assumed", report.assumptions());
    page.entry("Next", AuditWords.next(report));
  }

  private static List<String> sentences(String text) {
    return List.of(text.split("(?<=\\.) "));
  }

  private void table(Page page) {
    List<Report.Entry> entries = report.crawlers();
    if (entries.isEmpty()) {
      return;
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "CRAWLER", "IDENTITY", "GROUP", "LINES", "REQUESTS", "ADDRESSES", "VIOLATIONS", ""));
    for (Report.Entry entry : entries.subList(0, Math.min(entries.size(), MAX_ROWS))) {
      rows.add(
          List.of(
              entry.name(),
              Words.label(entry.identity()),
              entry.group().isEmpty() ? "(none)" : entry.group(),
              Words.number(entry.lines()),
              Words.number(entry.requests()),
              Words.number(entry.addresses()),
              Words.number(entry.violations()),
              entry.violations() == 0 ? "" : Words.percent(entry.violations(), entry.requests())));
    }
    page.blank();
    page.table("lllrrrrr", rows);
    if (entries.size() > MAX_ROWS) {
      List<Report.Entry> rest = entries.subList(MAX_ROWS, entries.size());
      page.paragraph(
          "... and "
              + Words.number(rest.size())
              + " more, with "
              + Words.count(rest.stream().mapToLong(Report.Entry::requests).sum(), "request")
              + " and "
              + Words.count(rest.stream().mapToLong(Report.Entry::violations).sum(), "violation")
              + ". The other formats list them all.");
    }
  }

  private void details(Page page, Report.Entry entry) {
    page.blank();
    page.paragraph(
        entry.identity() == Identity.IMPOSTOR
            ? "Impostors of " + entry.name() + ": these requests do not count against its operator."
            : entry.name()
                + (entry.identity() == Identity.CLAIMED
                    ? ""
                    : ", " + Words.label(entry.identity())));
    page.entry("  Group", entry.groupReason());
    page.entry("  Count", sentences(AuditWords.count(entry)));
    Report.Violations detail = entry.violationDetail();
    if (detail != null) {
      page.clipped("  Rules", rules(entry));
      overTime(page, entry, Report.Window::violations, "violations");
      page.entry("  Outcome", AuditWords.outcome(detail));
      page.clipped("  Top URLs", numbered(detail.topUrls(), detail.urls(), "URL"));
      for (Example example : detail.examples().subList(0, chosen ? detail.examples().size() : 1)) {
        page.entry("  Example", AuditWords.sources(example.sources()));
        page.clipped("", List.of(example.method() + " " + example.url()));
      }
    } else {
      overTime(page, entry, Report.Window::requests, "requests");
    }
    page.entry("  Pace", AuditWords.pace(entry.pace()));
    if (entry.identity() != Identity.IMPOSTOR) {
      page.entry("  robots.txt", AuditWords.fetches(report, entry));
    }
  }

  private List<String> rules(Report.Entry entry) {
    List<Report.Count> rules = new ArrayList<>();
    for (Report.RuleHits rule : entry.rules()) {
      String place = report.robots().size() == 1 ? "line " : rule.source() + ":";
      rules.add(new Report.Count(place + rule.line() + "  " + rule.text(), rule.violations()));
    }
    return numbered(rules, rules.size(), "rule");
  }

  private List<String> numbered(List<Report.Count> counts, long total, String noun) {
    int width = Words.number(counts.get(0).requests()).length();
    List<String> lines = new ArrayList<>();
    for (Report.Count count :
        counts.subList(0, Math.min(counts.size(), total == items + 1 ? items + 1 : items))) {
      String number = Words.number(count.requests());
      lines.add(" ".repeat(width - number.length()) + number + "  " + count.text());
    }
    if (total > lines.size()) {
      lines.add("and " + Words.count(total - lines.size(), "more " + noun));
    }
    return lines;
  }

  private void overTime(
      Page page, Report.Entry entry, ToLongFunction<Report.Window> figure, String noun) {
    long[] sums = axis.sums(entry, figure);
    long most = Arrays.stream(sums).max().orElse(0);
    StringBuilder bars = new StringBuilder();
    for (int column = 0; column < sums.length; column++) {
      int height = (int) ((sums[column] * BARS.length() - 1) / Math.max(1, most));
      bars.append(axis.start(column) == null ? '…' : sums[column] == 0 ? '·' : BARS.charAt(height));
    }
    String each =
        Words.duration(axis.columnLength())
            .replace("60 seconds", "minute")
            .replace("60 minutes", "hour")
            .replace("24 hours", "day");
    String from = Words.minute(Objects.requireNonNull(axis.start(0)), AuditWords.zone(report));
    page.entry(
        "  Over time",
        List.of(
            bars.toString(),
            noun + " per " + each + " from " + from + "; at most " + Words.number(most)));
  }

  private void notViolations(Page page) {
    List<Report.Entry> entries =
        report.crawlers().stream()
            .filter(entry -> !AuditWords.others(entry).isEmpty())
            .sorted(
                Comparator.comparingLong(
                    entry -> -entry.exempt() - entry.grace() - entry.uncertain()))
            .toList();
    if (entries.isEmpty()) {
      return;
    }
    page.blank();
    page.paragraph("Listed apart, and not counted as violations:");
    for (Report.Entry entry : entries.subList(0, Math.min(entries.size(), 2 * MAX_DETAILED))) {
      List<String> verdicts = new ArrayList<>();
      long[] counts = {entry.exempt(), entry.grace(), entry.uncertain(), entry.unjudged()};
      String[] labels = {" exempt", " grace", " uncertain", " unjudged"};
      for (int at = 0; at < counts.length; at++) {
        if (counts[at] > 0) {
          verdicts.add(Words.number(counts[at]) + labels[at]);
        }
      }
      page.entry("  " + Printable.of(entry.name(), 40), String.join(", ", verdicts));
      page.entry("", AuditWords.others(entry));
    }
    if (entries.size() > 2 * MAX_DETAILED) {
      page.paragraph(
          "  ... and " + Words.count(entries.size() - 2 * MAX_DETAILED, "more crawler") + ".");
    }
  }

  private void findings(Page page) {
    Map<FindingCode, List<Finding>> byCode = new LinkedHashMap<>();
    for (Finding finding : report.findings()) {
      byCode.computeIfAbsent(finding.code(), unused -> new ArrayList<>()).add(finding);
    }
    byCode.forEach(
        (code, findings) -> {
          page.blank();
          page.findings(findings.subList(0, Math.min(findings.size(), items)));
          List<Finding> rest = findings.subList(Math.min(findings.size(), items), findings.size());
          List<String> names =
              rest.stream().map(Finding::crawler).filter(Objects::nonNull).toList();
          if (!rest.isEmpty()) {
            page.paragraph(
                "... and "
                    + Words.number(rest.size())
                    + " more of "
                    + code
                    + (names.isEmpty() ? "." : ": " + Words.list(names, MAX_DETAILED) + "."));
          }
        });
  }
}
