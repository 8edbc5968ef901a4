package logaudit.report.nightly;

import java.io.PrintWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logaudit.base.Words;
import logaudit.report.kit.Chart;
import logaudit.report.kit.Html;

/** The nightly job's front page. Its methods are the names that the "trends" template uses. */
public final class TrendsHtml {
  /** Text that tells this page from somebody else's index.html. */
  public static final String MARK = "id=\"logaudit-trends\"";

  private static final int CHART_DAYS = 90;
  private static final int WEEK = 7;

  private final Trends trends;
  private final Map<LocalDate, Trends.Day> byDate = new HashMap<>();

  /** The chart's days, with those that have no report. */
  private final List<LocalDate> dates;

  record Row(
      String date,
      String requests,
      String crawlerRequests,
      String violations,
      String worst,
      List<String> changePages) {}

  private TrendsHtml(Trends trends) {
    this.trends = trends;
    trends.days().forEach(day -> byDate.put(day.date(), day));
    if (byDate.isEmpty()) {
      dates = List.of();
    } else {
      LocalDate end = Collections.max(byDate.keySet()).plusDays(1);
      LocalDate first = Collections.min(byDate.keySet());
      dates = Collections.max(List.of(first, end.minusDays(CHART_DAYS))).datesUntil(end).toList();
    }
  }

  public static void write(Trends trends, PrintWriter out) {
    Html.write("Crawler trends", "trends", new TrendsHtml(trends), out);
  }

  String updated() {
    return Words.minute(trends.now(), trends.zone());
  }

  String headline() {
    return trends.latest().map(this::headline).orElse("The logs hold no request yet.");
  }

  private String headline(Trends.Day day) {
    if (day.violations() == 0) {
      return "No violation among "
          + Words.count(day.crawlerRequests(), "crawler request")
          + " on "
          + name(day.date())
          + ".";
    }
    Trends.Tally worst = day.crawlers().get(0);
    boolean alone = worst.violations() == day.violations();
    return (alone ? worst.crawler() : "Crawlers")
        + " made "
        + Words.count(day.violations(), "request")
        + " that robots.txt forbids on "
        + name(day.date())
        + (alone
            ? "."
            : "; " + worst.crawler() + " made the most, " + Words.number(worst.violations()) + ".");
  }

  String tone() {
    return trends.latest().filter(day -> day.violations() > 0).isPresent() ? "bad" : "plain";
  }

  List<Html.Tile> tiles() {
    return trends.latest().stream()
        .flatMap(
            day ->
                Stream.of(
                    new Html.Tile("Violations", Words.number(day.violations()), name(day.date())),
                    week("Last 7 days", day.date()),
                    week("The 7 days before", day.date().minusDays(WEEK)),
                    new Html.Tile(
                        "Crawler requests",
                        Words.number(day.crawlerRequests()),
                        "of " + Words.count(day.requests(), "request"))))
        .toList();
  }

  private Html.Tile week(String label, LocalDate last) {
    List<Trends.Day> days =
        last.minusDays(WEEK - 1)
            .datesUntil(last.plusDays(1))
            .map(byDate::get)
            .filter(Objects::nonNull)
            .toList();
    return days.isEmpty()
        ? new Html.Tile(label, "–", "no log")
        : new Html.Tile(
            label,
            Words.number(days.stream().mapToLong(Trends.Day::violations).sum()),
            "violations in " + Words.count(days.size(), "logged day"));
  }

  List<Chart> charts() {
    return Stream.of(
            chart("Violations", Trends.Tally::violations),
            chart("Crawler requests", Trends.Tally::requests))
        .filter(chart -> !chart.keys().isEmpty())
        .toList();
  }

  private Chart chart(String what, ToLongFunction<Trends.Tally> figure) {
    List<Chart.Column> columns = new ArrayList<>();
    Map<String, long[]> byCrawler = new TreeMap<>();
    for (LocalDate date : dates) {
      Trends.Day day = byDate.get(date);
      for (Trends.Tally tally : day == null ? List.<Trends.Tally>of() : day.crawlers()) {
        byCrawler
                .computeIfAbsent(tally.crawler(), unused -> new long[dates.size()])[
                columns.size()] =
            figure.applyAsLong(tally);
      }
      columns.add(
          new Chart.Column(
              day == null ? "A day with no log" : name(date), name(date), day == null));
    }
    List<Chart.Series> series = new ArrayList<>();
    byCrawler.forEach(
        (crawler, values) ->
            series.add(new Chart.Series(crawler, Arrays.stream(values).boxed().toList())));
    List<Chart.Marker> markers = new ArrayList<>();
    for (Instant change : trends.changes()) {
      var local = change.atZone(trends.zone());
      int column = dates.indexOf(local.toLocalDate());
      if (column >= 0) {
        markers.add(
            new Chart.Marker(
                column + local.getHour() / 24.0,
                "robots.txt changed by " + Words.minute(change, trends.zone())));
      }
    }
    return new Chart(what + " per day, " + Words.zone(trends.zone()), columns, series, markers);
  }

  boolean hasFacts() {
    return facts().stream().anyMatch(Html.Fact::shown);
  }

  List<Html.Fact> facts() {
    List<Trends.Day> days = trends.days();
    return List.of(
        new Html.Fact(
            "robots.txt",
            trends.robotsReachable()
                ? List.of()
                : List.of("It could not be read, so the last good copy was used.")),
        new Html.Fact(
            "Since the change", days.isEmpty() ? List.of() : days.get(days.size() - 1).verdicts()));
  }

  List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (Trends.Day day : trends.days()) {
      rows.add(
          new Row(
              day.date().toString(),
              Words.number(day.requests()),
              Words.number(day.crawlerRequests()),
              Words.number(day.violations()),
              day.violations() == 0 ? "" : day.crawlers().get(0).crawler(),
              IntStream.range(0, day.comparisons())
                  .mapToObj(at -> NightlyReport.changePage(day.date(), at))
                  .toList()));
    }
    Collections.reverse(rows);
    return rows;
  }

  private String name(LocalDate date) {
    return Words.day(date.atStartOfDay(trends.zone()).toInstant(), trends.zone());
  }
}
