package logaudit.report.nightly;

import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import logaudit.audit.Report;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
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
    return report.with(findings, notes.stream().limit(MAX_NOTES).toList());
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
                FindingCode.BEFORE_AND_AFTER,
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
