package logaudit.nightly;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import logaudit.audit.Report;
import logaudit.report.nightly.Figure;
import logaudit.report.nightly.Subject;
import logaudit.report.nightly.Totals;

/** The figures that the state keeps of a day's audit. Only answerable crawlers have any. */
final class DayTotals {
  private DayTotals() {}

  static List<Totals> of(Report report) {
    List<Totals> all = new ArrayList<>(List.of(day(report)));
    report.crawlers().stream()
        .filter(Report.Entry::answerable)
        .map(DayTotals::crawler)
        .forEach(all::add);
    for (Report.Count host : report.unjudgedHosts()) {
      all.add(new Totals(Subject.HOST, host.text(), Map.of(Figure.UNJUDGED, host.requests())));
    }
    return all;
  }

  private static Totals day(Report report) {
    Instant start = Objects.requireNonNull(report.period().start());
    Instant end = Objects.requireNonNull(report.period().end());
    return new Totals(
        Subject.DAY,
        "",
        Map.of(
            Figure.REQUESTS,
            report.input().requests(),
            Figure.UNREADABLE,
            report.input().unreadable(),
            Figure.SECONDS,
            Duration.between(start, end).toSeconds(),
            Figure.START,
            start.toEpochMilli(),
            Figure.FORBIDDEN,
            report.crawlers().stream()
                .mapToLong(entry -> entry.violations() + entry.uncertain() + entry.grace())
                .sum()));
  }

  private static Totals crawler(Report.Entry entry) {
    Report.Violations detail = entry.violationDetail();
    Map<Figure, Long> values = new EnumMap<>(Figure.class);
    values.put(Figure.REQUESTS, entry.requests());
    values.put(Figure.VIOLATIONS, entry.violations());
    values.put(Figure.UNCERTAIN, entry.uncertain());
    values.put(Figure.UNJUDGED, entry.unjudged());
    values.put(Figure.SERVED, detail == null ? 0 : detail.served());
    values.put(Figure.REFUSED, detail == null ? 0 : detail.refused());
    values.put(Figure.VIOLATION_BYTES, detail == null ? 0 : detail.bytes());
    return new Totals(Subject.CRAWLER, entry.name(), values);
  }
}
