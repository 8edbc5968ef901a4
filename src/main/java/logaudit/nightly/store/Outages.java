package logaudit.nightly.store;

import java.util.List;
import java.util.Optional;
import logaudit.base.TimeRange;

/** The series of runs in which a site's robots.txt could not be read. */
public final class Outages {
  private final Database db;

  /** When a series began, and why. */
  public record Outage(long first, String cause) {}

  Outages(Database db) {
    this.db = db;
  }

  /** Notes a failure. Returns the number of the series if it is a new one. */
  public Optional<Long> fail(String site, long now, String cause) {
    String extend = "UPDATE outages SET last = max(last, ?) WHERE site = ? AND NOT over";
    String begin =
        "INSERT INTO outages (site, first, last, cause) VALUES (?1, ?2, ?2, ?3) RETURNING rowid";
    return db.update(extend, now, site) > 0
        ? Optional.empty()
        : Optional.of(db.number(begin, site, now, cause));
  }

  /** Returns the number of the series that this ends, if any. */
  public Optional<Long> end(String site) {
    String sql = "UPDATE outages SET over = 1 WHERE site = ? AND NOT over RETURNING rowid";
    return db.numbers(sql, site).stream().findFirst();
  }

  public List<Outage> during(TimeRange range) {
    return db.list(
        "SELECT first, cause FROM outages WHERE last >= ? AND first < ?",
        row -> new Outage(row.getLong("first"), row.getString("cause")),
        range.from(),
        range.to());
  }

  public List<String> failingSites() {
    return db.texts("SELECT site FROM outages WHERE NOT over");
  }

  /** Takes back the times after {@code now}. */
  public void rewind(long now) {
    db.update("UPDATE outages SET first = min(first, ?1), last = ?1 WHERE last > ?1", now);
  }
}
