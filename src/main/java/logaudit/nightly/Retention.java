package logaudit.nightly;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import logaudit.base.TimeRange;
import logaudit.ingest.Settings;
import org.jspecify.annotations.Nullable;

/** Deletes what --keep lets go, and remembers that those days can no longer be audited. */
record Retention(Days calendar, OutFolder out) {
  void apply(Instant now, @Nullable Duration keep) {
    Database db = calendar.db();
    Optional<LocalDate> first =
        Stream.concat(
                db.fact("first_day").map(LocalDate::parse).stream(),
                Stream.ofNullable(keep)
                    .map(length -> calendar.dayOf(now.minus(length).toEpochMilli())))
            .max(Comparator.naturalOrder());
    if (first.isEmpty()) {
      return;
    }
    db.setFact("first_day", first.get());
    db.update("DELETE FROM dirty WHERE day < ?", first.get());
    if (keep != null) {
      deleteBefore(first.get());
    }
    db.commit();
  }

  private void deleteBefore(LocalDate first) {
    Database db = calendar.db();
    db.texts("DELETE FROM days WHERE day < ? RETURNING day", first)
        .forEach(day -> out.delete(LocalDate.parse(day)));
    TimeRange kept = calendar.range(first);
    String older = " WHERE id IN (SELECT block FROM quarters GROUP BY block HAVING max(start) < ?)";
    db.update("DELETE FROM blocks" + older, kept.widen(Settings.ROBOTS_CONTEXT).from());
    db.update(
        "UPDATE blocks SET lines = robots_lines"
            + older
            + " AND length(lines) IS NOT length(robots_lines)",
        kept.widen(Settings.CONTEXT).from());
    db.update(
        "DELETE FROM files WHERE NOT EXISTS (SELECT 1 FROM blocks WHERE file = files.id)"
            + " AND NOT EXISTS (SELECT 1 FROM stamps WHERE file = files.id)");
  }
}
