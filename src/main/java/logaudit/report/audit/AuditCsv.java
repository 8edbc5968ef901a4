package logaudit.report.audit;

import java.io.PrintWriter;
import logaudit.audit.result.Report;
import logaudit.report.kit.CsvRows;

/** The audit as CSV: a row for each crawler and window, so that sums never count twice. */
public final class AuditCsv {
  private AuditCsv() {}

  public static void write(Report report, PrintWriter out) {
    CsvRows.write(
        out,
        "crawler",
        "kind",
        "identity",
        "group",
        "window_start",
        "requests",
        "addresses",
        "violations",
        "role");
    for (Report.Entry entry : report.crawlers()) {
      for (Report.Window window : entry.windows()) {
        CsvRows.write(
            out,
            entry.name(),
            entry.kind(),
            entry.identity(),
            entry.group(),
            window.start(),
            window.requests(),
            window.addresses(),
            window.violations(),
            entry.role());
      }
    }
  }
}
