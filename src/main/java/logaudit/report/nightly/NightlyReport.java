package logaudit.report.nightly;

import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import logaudit.audit.Report;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.Words;
import logaudit.change.compare.Comparison;
import logaudit.report.audit.AuditHtml;
import logaudit.report.audit.AuditWords;
import logaudit.report.change.CompareWords;

/** What the nightly job adds to a day's audit. */
public final class NightlyReport {
  private static final int MAX_VERDICTS = 10;
  private static final int MAX_NOTES = 20;

  private NightlyReport() {}

  public static Report with(Report report, List<Finding> findings, List<String> notes) {
    Report.Input read = report.input();
    return new Report(
        report.schema(),
        new Report.Input(
            read.lines(),
            read.unreadable(),
            read.requests(),
            read.requestsMin(),
            read.requestsMax(),
            read.copies(),
            read.failedAttempts(),
            read.internal(),
            read.duplicateLines(),
            read.files(),
            read.formats(),
            read.unreadableByReason(),
            read.layers(),
            Stream.concat(read.notes().stream(), notes.stream().limit(MAX_NOTES)).toList()),
        report.period(),
        report.robots(),
        report.crawlers(),
        report.people(),
        report.unjudgedHosts(),
        Stream.concat(findings.stream(), report.findings().stream())
            .sorted(Comparator.comparing(Finding::severity))
            .toList(),
        report.proposedRules(),
        report.assumptions());
  }

  /** The audit's page, with the before/after results among its findings. */
  public static void html(Report report, LocalDate day, List<Comparison> changes, PrintWriter out) {
    List<Finding> results = new ArrayList<>();
    for (int at = 0; at < changes.size(); at++) {
      Comparison change = changes.get(at);
      String when =
          "Since robots.txt changed on "
              + Words.minute(change.changedAt(), AuditWords.zone(report))
              + ": ";
      for (String verdict : verdicts(change)) {
        results.add(
            new Finding(
                "before-and-after",
                Severity.INFO,
                null,
                null,
                when + verdict,
                "The figures are in " + changePage(day, at) + "."));
      }
    }
    AuditHtml.write(with(report, results, List.of()), out);
  }

  public static List<String> verdicts(Comparison change) {
    CompareWords words = new CompareWords(change);
    return change.measured().isEmpty()
        ? List.of(words.nothingMeasured())
        : change.measured().stream().limit(MAX_VERDICTS).map(words::headline).toList();
  }

  /** The file name of a day's comparison with this index. */
  public static String changePage(LocalDate day, int index) {
    return day + ".change" + (index + 1) + ".html";
  }
}
