package logaudit.nightly;

import java.util.List;
import java.util.stream.Stream;
import logaudit.audit.result.Report;
import logaudit.base.Finding;
import logaudit.base.FindingCode;
import logaudit.log.Recognition;
import logaudit.nightly.collect.Collector;
import logaudit.report.nightly.Trends;

/**
 * The files that gave no lines tonight. A line that cannot be read has no day, so every report that
 * is written meanwhile must warn of it.
 *
 * @param skipped sentences about those that are no access log
 * @param unread the access logs among them
 */
record PassedOver(List<String> skipped, List<Recognition> unread) {
  private static final int MAX_NAMED = 20;

  Report notedIn(Report audit) {
    List<Finding> gaps = unread.stream().limit(MAX_NAMED).map(PassedOver::gap).toList();
    Report report = audit.with(gaps, skipped.stream().limit(MAX_NAMED).toList());
    return new Report(
        report.schema(),
        report.input(),
        report.period(),
        report.robots(),
        report.crawlers(),
        report.people(),
        report.unjudgedHosts(),
        report.findings(),
        report.proposedRules(),
        report.assumptions(),
        Stream.concat(Trends.incomplete(unread.size()).stream(), report.highlights().stream())
            .toList(),
        report.operators(),
        report.purposes(),
        report.breakdowns());
  }

  private static Finding gap(Recognition file) {
    return new Finding(
        FindingCode.LOG_GAP,
        Finding.Severity.WARNING,
        null,
        null,
        file.cause() + " Its requests are in no day's figures.",
        Collector.UNREAD_REMEDY);
  }
}
