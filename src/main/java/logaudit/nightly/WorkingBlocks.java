package logaudit.nightly;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import logaudit.nightly.store.DayFigures;
import logaudit.report.nightly.Figure;
import logaudit.report.nightly.Subject;
import logaudit.report.nightly.Totals;
import logaudit.report.nightly.Trends;

/** Finds the crawlers that still ask for forbidden URLs, but are no longer served them. */
final class WorkingBlocks {
  private static final int WEEK = 7;

  /** How many logged days back the last served request is looked for. */
  private static final int MAX_DAYS = 31;

  private WorkingBlocks() {}

  /** Those that asked on the latest day or the one before it, the greatest saving first. */
  static List<Trends.Refusal> find(DayFigures figures, LocalDate today) {
    List<LocalDate> newestFirst =
        figures.reported().headMap(today, true).descendingKeySet().stream()
            .limit(MAX_DAYS)
            .toList();
    return newestFirst.stream()
        .limit(2)
        .flatMap(day -> figures.violators(day).stream())
        .distinct()
        .flatMap(crawler -> of(crawler, figures, newestFirst).stream())
        .sorted(Comparator.comparingLong(Trends.Refusal::bytesSaved).reversed())
        .toList();
  }

  private static Optional<Trends.Refusal> of(
      String crawler, DayFigures figures, List<LocalDate> newestFirst) {
    List<Totals> after = new ArrayList<>();
    List<Totals> before = new ArrayList<>();
    for (int at = 0; at < newestFirst.size() && before.size() < WEEK; at++) {
      Totals day = figures.of(newestFirst.get(at), Subject.CRAWLER, crawler);
      (before.isEmpty() && day.get(Figure.SERVED) == 0 ? after : before).add(day);
    }
    long refused = Totals.sum(after, Figure.REFUSED);
    long served = Totals.sum(before, Figure.SERVED);
    long askedBefore = Totals.sum(before, Figure.VIOLATIONS);
    if (served == 0 || refused * served < ViolatorNews.TELLING_ABSENCE * askedBefore) {
      return Optional.empty();
    }
    long asked = Totals.sum(after, Figure.VIOLATIONS);
    // The day on which the refusals began is mixed, so those before it give the old cost.
    List<Totals> open =
        before.stream().filter(day -> day.get(Figure.SERVED) > day.get(Figure.REFUSED)).toList();
    List<Totals> usual = open.isEmpty() ? before : open;
    double cost =
        (double) Totals.sum(usual, Figure.VIOLATION_BYTES)
            / Math.max(1, Totals.sum(usual, Figure.VIOLATIONS) - Totals.sum(usual, Figure.REFUSED));
    long saved = Math.round(cost * asked) - Totals.sum(after, Figure.VIOLATION_BYTES);
    return Optional.of(
        new Trends.Refusal(
            crawler,
            newestFirst.get(after.size()),
            asked,
            served,
            before.size(),
            Math.max(0, saved)));
  }
}
