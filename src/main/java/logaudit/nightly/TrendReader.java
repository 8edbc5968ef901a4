package logaudit.nightly;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import logaudit.base.TimeRange;
import logaudit.report.nightly.Trends;

/** Gathers the stored figures of the latest days. */
final class TrendReader {
  private static final int MAX_DAYS = 400;

  /** Anyone can invent crawler names, and each one is a series in Prometheus. */
  private static final int MAX_CRAWLERS = 50;

  private TrendReader() {}

  static Trends read(Days calendar, RobotsArchive robots, Instant now) {
    Database db = calendar.db();
    // A line with a stray date in the future has its report, but is no trend.
    List<Trends.Day> days =
        db.list(
            "SELECT * FROM (SELECT * FROM days WHERE day <= ? ORDER BY day DESC LIMIT ?) ORDER BY day",
            row ->
                new Trends.Day(
                    LocalDate.parse(row.getString("day")),
                    row.getLong("requests"),
                    row.getLong("unreadable"),
                    tallies(db, row.getString("day")),
                    row.getInt("comparisons"),
                    row.getString("verdicts").lines().toList()),
            calendar.dayOf(now.toEpochMilli()),
            MAX_DAYS);
    List<Instant> changes = new ArrayList<>();
    for (String site : days.isEmpty() ? Set.<String>of() : robots.sites()) {
      TimeRange shown =
          new TimeRange(calendar.range(days.get(0).date()).from(), now.toEpochMilli() + 1);
      RobotsArchive.withOtherRules(robots.during(site, shown)).stream()
          .skip(1)
          .forEach(kept -> changes.add(Instant.ofEpochMilli(kept.liveFrom())));
    }
    changes.sort(Comparator.naturalOrder());
    Instant growth =
        db.fact("last_growth").map(Long::parseLong).map(Instant::ofEpochMilli).orElse(now);
    return new Trends(now, calendar.zone(), days, changes, growth, robots.isReachable());
  }

  private static List<Trends.Tally> tallies(Database db, String day) {
    return db.list(
        "SELECT CASE WHEN place <= ? THEN crawler ELSE ? END AS name, sum(requests), sum(violations)"
            + " FROM (SELECT *, row_number() OVER (ORDER BY violations DESC, requests DESC, crawler) AS place"
            + " FROM tallies WHERE day = ?) GROUP BY name ORDER BY min(place)",
        row -> new Trends.Tally(row.getString(1), row.getLong(2), row.getLong(3)),
        MAX_CRAWLERS,
        Trends.OTHERS,
        day);
  }
}
