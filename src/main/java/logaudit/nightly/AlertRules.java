package logaudit.nightly;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import logaudit.base.Words;

/** Decides what is new in the days' figures. docs/nightly.md states the thresholds. */
final class AlertRules {
  private static final int WEEK = 7;

  /** None where this many were to be expected happens by chance less than once in a hundred. */
  private static final int TELLING_ABSENCE = 5;

  private static final int SMALLEST_RISE = 10;

  /** A day, less what summer time and cron's delays take from the time between two nights. */
  private static final Duration SILENCE = Duration.ofMinutes(22 * 60 + 30);

  private static final int MAX_NAMED = 20;

  private record Day(String date, long seconds, long requests, long violations) {}

  private final Database db;
  private final Alerts alerts;
  private final Days calendar;
  private final RobotsArchive robots;
  private final long now;

  AlertRules(Days calendar, RobotsArchive robots, Alerts alerts, Instant now) {
    this.db = calendar.db();
    this.calendar = calendar;
    this.robots = robots;
    this.alerts = alerts;
    this.now = now.toEpochMilli();
  }

  void weigh() {
    Map<String, List<String>> changed = new TreeMap<>();
    db.list(
            "SELECT crawler, day FROM days CROSS JOIN tallies USING (day) WHERE NOT weighed AND violations > 0 ORDER BY day",
            row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(
            entry ->
                changed
                    .computeIfAbsent(entry.getKey(), name -> new ArrayList<>())
                    .add(entry.getValue()));
    List<String> fresh = new ArrayList<>();
    changed.forEach(
        (crawler, days) -> {
          String known =
              "SELECT count(*) FROM violators WHERE crawler = ? AND (stopped_after IS NULL OR stopped_after >= ?)";
          if (db.number(known, crawler, days.get(days.size() - 1)) == 0) {
            fresh.add(crawler);
          } else {
            days.forEach(day -> weighRise(crawler, day));
          }
        });
    announce(fresh);
    db.texts("SELECT crawler FROM violators WHERE stopped_after IS NULL").forEach(this::weighStop);
    db.update("UPDATE days SET weighed = 1 WHERE NOT weighed");
    weighSilence();
    db.commit();
  }

  /** Anyone can invent crawler names, so only the worst are named. */
  private void announce(List<String> crawlers) {
    record Violator(String name, long violations, String first, String last) {}
    List<Violator> all = new ArrayList<>();
    for (String crawler : crawlers) {
      all.addAll(
          db.list(
              "SELECT sum(violations), min(day), max(day) FROM tallies WHERE crawler = ?1 AND violations > 0"
                  + " AND day > coalesce((SELECT stopped_after FROM violators WHERE crawler = ?1), '')",
              row -> new Violator(crawler, row.getLong(1), row.getString(2), row.getString(3)),
              crawler));
      db.update("REPLACE INTO violators VALUES (?, NULL)", crawler);
    }
    all.sort(Comparator.comparingLong(Violator::violations).reversed());
    for (Violator one : all.subList(0, Math.min(all.size(), MAX_NAMED))) {
      String when =
          one.first.equals(one.last) ? "on " + one.first : "from " + one.first + " to " + one.last;
      alerts.raise(
          "new " + one.first + " " + one.name,
          "New violator: "
              + one.name
              + " made "
              + Words.count(one.violations, "request")
              + " that robots.txt forbids, "
              + when
              + ".");
    }
    if (all.size() > MAX_NAMED) {
      alerts.raise(
          "more " + now,
          "There are " + Words.count(all.size() - MAX_NAMED, "more new violator") + ".");
    }
  }

  private void weighRise(String crawler, String date) {
    List<Day> days = days(crawler, "<=", date, "DESC", WEEK + 1);
    List<Day> before = days.subList(1, days.size());
    long most = before.stream().mapToLong(Day::violations).max().orElse(0);
    if (most == 0 || db.number("SELECT count(*) FROM days WHERE day > ?", date) >= WEEK) {
      return;
    }
    Day day = days.get(0);
    // A log's first day may be only its last hour.
    long longest = before.stream().mapToLong(Day::seconds).max().orElse(1);
    double usual = most * Math.max(1, (double) day.seconds / longest);
    if (day.violations - usual >= Math.max(Math.max(usual, SMALLEST_RISE), 4 * Math.sqrt(usual))) {
      alerts.raise(
          "rise " + date + " " + crawler,
          "Clear rise: "
              + crawler
              + " made "
              + Words.count(day.violations, "request")
              + " that robots.txt forbids on "
              + date
              + ", after at most "
              + Words.number(most)
              + " a day in the "
              + Words.count(before.size(), "day")
              + " before.");
    }
  }

  private void weighStop(String crawler) {
    List<String> last =
        db.texts(
            "SELECT day FROM tallies WHERE crawler = ? AND violations > 0 ORDER BY day DESC LIMIT 1",
            crawler);
    if (last.isEmpty()) {
      db.update("DELETE FROM violators WHERE crawler = ?", crawler);
      return;
    }
    List<Day> before = days(crawler, "<=", last.get(0), "DESC", WEEK);
    List<Day> clean = new ArrayList<>(days(crawler, ">", last.get(0), "ASC", WEEK));
    clean.removeIf(day -> !LocalDate.parse(day.date).isBefore(calendar.dayOf(now)));
    // Traffic is the measure of time, so that a log which ends early does not pass for a stop.
    double expected =
        (double) sum(before, Day::violations)
            * sum(clean, Day::requests)
            / Math.max(1, sum(before, Day::requests));
    if (expected >= TELLING_ABSENCE || clean.size() == WEEK) {
      db.update("UPDATE violators SET stopped_after = ? WHERE crawler = ?", last.get(0), crawler);
      alerts.raise(
          "stopped " + last.get(0) + " " + crawler,
          "Stopped: "
              + crawler
              + " has made no violation since "
              + last.get(0)
              + ", after "
              + Words.number(sum(before, Day::violations))
              + " in "
              + Words.count(before.size(), "day")
              + "."
              + caveat(crawler, last.get(0)));
    }
  }

  /** Violations also end when the crawler leaves, or the rule does. */
  private String caveat(String crawler, String lastDay) {
    if (db.number(
            "SELECT count(*) FROM tallies WHERE crawler = ? AND day > ? AND requests > 0",
            crawler,
            lastDay)
        == 0) {
      return " It was absent, so this does not show that it obeys.";
    }
    return robots.rulesChangedSince(calendar.range(LocalDate.parse(lastDay)).from())
        ? " robots.txt has changed, so check that it still forbids those URLs."
        : "";
  }

  private void weighSilence() {
    long since = db.fact("last_growth").map(Long::parseLong).orElse(now);
    db.update("INSERT OR IGNORE INTO facts VALUES ('last_growth', ?)", String.valueOf(now));
    if (now - since >= SILENCE.toMillis()) {
      alerts.raise(
          "silence " + since,
          "No new log lines since the run of "
              + Words.minute(Instant.ofEpochMilli(since), calendar.zone())
              + ". Check that the server still writes to the logs that are named.");
    }
  }

  private List<Day> days(String crawler, String relation, String date, String order, int most) {
    return db.list(
        "SELECT days.day, seconds, days.requests, violations FROM days"
            + " LEFT JOIN tallies ON tallies.day = days.day AND crawler = ?"
            + " WHERE days.day "
            + relation
            + " ? ORDER BY days.day "
            + order
            + " LIMIT ?",
        row -> new Day(row.getString(1), row.getLong(2), row.getLong(3), row.getLong(4)),
        crawler,
        date,
        most);
  }

  private static long sum(List<Day> days, ToLongFunction<Day> figure) {
    return days.stream().mapToLong(figure).sum();
  }
}
