package logaudit.nightly;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;
import logaudit.base.TimeRange;

/** The days of the user's zone, and which of them must be audited again. */
record Days(Database db, ZoneId zone) {
  LocalDate dayOf(long time) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
  }

  TimeRange range(LocalDate day) {
    return TimeRange.of(
        day.atStartOfDay(zone).toInstant(), day.plusDays(1).atStartOfDay(zone).toInstant());
  }

  /** Marks the days that have lines, or had them, between these times. */
  void dirty(long from, long to) {
    long first = range(dayOf(from)).from();
    long end = range(dayOf(to)).to();
    db
        .numbers("SELECT DISTINCT start FROM quarters WHERE start >= ? AND start < ?", first, end)
        .stream()
        .map(this::dayOf)
        .distinct()
        .forEach(this::dirty);
    db.update(
        "INSERT OR IGNORE INTO dirty SELECT day FROM days WHERE day BETWEEN ? AND ?",
        dayOf(from),
        dayOf(to));
  }

  void dirty(LocalDate day) {
    db.update("INSERT OR IGNORE INTO dirty VALUES (?)", day);
  }

  /** Marks each day whose audit reads lines of these quarter hours. */
  void dirtyAround(Collection<Long> quarters, Duration before, Duration after) {
    Map<LocalDate, LongSummaryStatistics> byDay =
        quarters.stream()
            .collect(
                Collectors.groupingBy(this::dayOf, Collectors.summarizingLong(start -> start)));
    byDay
        .values()
        .forEach(day -> dirty(day.getMin() - before.toMillis(), day.getMax() + after.toMillis()));
  }

  void dirtyAll() {
    db.update("DELETE FROM dirty");
    db.update("INSERT INTO dirty SELECT day FROM days");
    db.numbers("SELECT DISTINCT start FROM quarters").stream()
        .map(this::dayOf)
        .distinct()
        .forEach(this::dirty);
  }

  List<LocalDate> dirtyDays() {
    return db.texts("SELECT day FROM dirty ORDER BY day").stream().map(LocalDate::parse).toList();
  }
}
