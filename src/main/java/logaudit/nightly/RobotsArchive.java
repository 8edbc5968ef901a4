package logaudit.nightly;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.TimeRange;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.ingest.Settings;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsHistory;
import logaudit.robots.RobotsHosts;
import logaudit.robots.RobotsSource;
import logaudit.robots.RobotsVersion;
import org.jspecify.annotations.Nullable;

/** Every version of each site's robots.txt that a run has seen, and the times when none could. */
final class RobotsArchive {
  private static final long ALWAYS = TimeRange.ALL.from();

  /**
   * A stored version.
   *
   * @param earliest it went live between this time and {@code version.liveFrom()}
   */
  record Kept(String site, RobotsVersion version, long earliest) {
    long liveFrom() {
      return start(version.liveFrom());
    }
  }

  private final Database db;
  private final Days calendar;
  private final Alerts alerts;
  private final long now;

  /** The user's sources by host, the oldest first. The empty host is the main site. */
  private final Map<String, List<RobotsSource>> sites;

  RobotsArchive(Job job, Days calendar, Alerts alerts) {
    this.db = calendar.db();
    this.calendar = calendar;
    this.alerts = alerts;
    now = job.now().toEpochMilli();
    sites = RobotsHosts.byHost(job.robots());
    sites
        .values()
        .forEach(
            sources -> sources.sort(Comparator.comparingLong(source -> start(source.liveFrom()))));
  }

  static void check(Database db) {
    if (db.list(
            "SELECT sha256, body FROM robots",
            row -> RobotsFile.parse(row.getBytes(2)).sha256().equals(row.getString(1)))
        .contains(false)) {
      throw db.damaged("a stored robots.txt fails its checksum");
    }
  }

  Set<String> sites() {
    return sites.keySet();
  }

  /** Fetches each file. Throws UserError only when there is no good copy to fall back on. */
  void refresh() {
    sites.forEach(
        (site, sources) -> {
          adopt(site, sources);
          List<RobotsVersion> loaded;
          try {
            loaded = sources.stream().map(RobotsSource::load).toList();
          } catch (UserError e) {
            failed(site, e);
            return;
          }
          store(site, new RobotsHistory(loaded).versions());
        });
    db.commit();
  }

  /** A file keeps its history when the user starts or stops naming its host. */
  private void adopt(String site, List<RobotsSource> sources) {
    String source = sources.get(sources.size() - 1).location();
    for (String former : db.texts("SELECT DISTINCT site FROM robots WHERE source = ?", source)) {
      if (!sites.containsKey(former) && all(site).isEmpty()) {
        db.update("UPDATE robots SET site = ? WHERE site = ?", site, former);
      }
    }
  }

  private void failed(String site, UserError cause) {
    if (all(site).isEmpty()) {
      throw cause;
    }
    // The error's remedy is for one who waits at a terminal. The next run tries again by itself.
    String why = String.valueOf(cause.getMessage()).replaceFirst("\\. \\p{Lu}.*", ".");
    if (db.update("UPDATE outages SET last = max(last, ?) WHERE site = ? AND NOT over", now, site)
        == 0) {
      db.update("INSERT INTO outages VALUES (?1, ?2, ?2, 0, ?3)", site, now, why);
      alerts.raise(
          "unreachable " + db.number("SELECT max(rowid) FROM outages"),
          "robots-unreachable: " + why + " The last good copy is used meanwhile.");
    }
    calendar.dirty(now - Settings.CONTEXT.toMillis(), now);
  }

  private void store(String site, List<RobotsVersion> given) {
    boolean first = all(site).isEmpty();
    for (int at = 0; at < given.size(); at++) {
      RobotsVersion version = given.get(at);
      long start = start(version.liveFrom());
      if (start != ALWAYS) {
        forgetGuesses(site, version, start);
      }
      if (first || start != ALWAYS || (at < given.size() - 1 && yieldsStart(site, given))) {
        insert(site, at, version, start, start);
      }
    }
    RobotsVersion current = given.get(given.size() - 1);
    List<Kept> history = all(site);
    Kept latest = history.get(history.size() - 1);
    if (!Arrays.equals(latest.version.file().bytes(), current.file().bytes())) {
      long lastSeen = db.number("SELECT max(last_seen) FROM robots WHERE site = ?", site);
      long liveFrom = Math.max(Math.max(now, lastSeen), latest.liveFrom() + 1000);
      insert(site, given.size() - 1, current, liveFrom, Math.max(lastSeen, latest.liveFrom() + 1));
      if (!saySame(latest.version, current)) {
        alerts.raise(
            "changed " + site + " " + liveFrom,
            "robots.txt changed: "
                + current.source()
                + " has other rules than on "
                + when(lastSeen)
                + ". The new ones count from "
                + when(liveFrom)
                + ".");
      }
    }
    // A mistyped URL answers 404 too, and would otherwise keep the job quiet for ever.
    boolean absent = current.file().bytes().length == 0;
    if (absent) {
      alerts.raise(
          "no rules "
              + site
              + " "
              + db.number("SELECT max(live_from) FROM robots WHERE site = ?", site),
          "No rules: " + current.source() + " is missing or empty, so every request is allowed.");
    }
    db.update(
        "UPDATE robots SET last_seen = max(last_seen, ?1) WHERE site = ?2"
            + " AND live_from = (SELECT max(live_from) FROM robots WHERE site = ?2)",
        now,
        site);
    for (long outage :
        db.numbers(
            "UPDATE outages SET over = 1 WHERE site = ? AND NOT over RETURNING rowid", site)) {
      if (!absent) {
        alerts.raise(
            "reachable " + outage,
            "robots.txt is back: " + current.source() + " can be read again.");
      }
    }
  }

  /** The user's word for when a version went live replaces the time when a run first saw it. */
  private void forgetGuesses(String site, RobotsVersion version, long start) {
    String guessed = " WHERE site = ?1 AND earliest <= ?2 AND live_from > ?2";
    db.update(
        "DELETE FROM robots" + guessed + " AND sha256 = ?3", site, start, version.file().sha256());
    db.update("UPDATE robots SET earliest = ?2 + 1" + guessed, site, start);
  }

  /** The first version seen stops covering earlier lines once the user names the one before it. */
  private boolean yieldsStart(String site, List<RobotsVersion> given) {
    String sql =
        "DELETE FROM robots WHERE site = ? AND live_from = ? AND sha256 = ? AND sha256 != ?";
    String oldest = given.get(0).file().sha256();
    return given.stream()
        .skip(1)
        .anyMatch(dated -> db.update(sql, site, ALWAYS, dated.file().sha256(), oldest) > 0);
  }

  private void insert(
      String site, int source, RobotsVersion version, long liveFrom, long earliest) {
    int added =
        db.update(
            "INSERT OR IGNORE INTO robots VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            site,
            sources(site).get(source).location(),
            liveFrom,
            earliest,
            now,
            version.file().sha256(),
            String.join("\n", version.notes()),
            version.file().bytes());
    if (added > 0 && liveFrom != now) {
      calendar.dirtyAll();
    } else if (added > 0) {
      calendar.dirty(earliest, now);
      db.update(
          "INSERT OR IGNORE INTO dirty SELECT day FROM days WHERE day > ?", calendar.dayOf(now));
    }
  }

  /** Leaves out the versions that changed only comments. */
  static List<Kept> withOtherRules(List<Kept> history) {
    List<Kept> changes = new ArrayList<>();
    Kept last = null;
    for (Kept kept : history) {
      if (last == null
          || !last.site().equals(kept.site())
          || !saySame(last.version(), kept.version())) {
        changes.add(kept);
      }
      last = kept;
    }
    return changes;
  }

  /** They differ in comments and spacing at most. */
  private static boolean saySame(RobotsVersion one, RobotsVersion other) {
    return directives(one.file()).equals(directives(other.file()));
  }

  private static List<String> directives(RobotsFile file) {
    return file.lines().stream()
        .filter(line -> line.field() != logaudit.robots.RobotsLine.Field.BLANK)
        .map(line -> line.key().toLowerCase(Locale.ROOT) + ":" + line.value())
        .toList();
  }

  private List<Kept> all(String site) {
    return during(site, TimeRange.ALL);
  }

  /** The site's versions that were live within the range, or may have been, in order. */
  List<Kept> during(String site, TimeRange range) {
    List<RobotsSource> sources = sources(site);
    String urlHost = sources.get(sources.size() - 1).urlHost();
    return db.list(
        "SELECT * FROM robots WHERE site = ?1"
            + " AND live_from >= coalesce((SELECT max(live_from) FROM robots WHERE site = ?1 AND live_from <= ?2), ?2)"
            + " AND (earliest < ?3 OR live_from = (SELECT min(live_from) FROM robots WHERE site = ?1))"
            + " ORDER BY live_from",
        row -> {
          long start = row.getLong("live_from");
          RobotsVersion version =
              new RobotsVersion(
                  row.getString("source"),
                  site.isEmpty() ? null : site,
                  urlHost,
                  start == ALWAYS ? null : Instant.ofEpochMilli(start),
                  RobotsFile.parse(row.getBytes("body")),
                  row.getString("notes").lines().toList());
          return new Kept(site, version, row.getLong("earliest"));
        },
        site,
        range.from(),
        range.to());
  }

  List<Kept> during(TimeRange range) {
    return sites().stream().flatMap(site -> during(site, range).stream()).toList();
  }

  boolean rulesChangedSince(long time) {
    return withOtherRules(during(new TimeRange(time, TimeRange.ALL.to()))).size() > sites.size();
  }

  /** The failed fetches of this day, and of the night after it. */
  List<Finding> outages(TimeRange day) {
    return db.list(
        "SELECT first, cause FROM outages WHERE last >= ? AND first < ?",
        row ->
            new Finding(
                FindingCode.ROBOTS_UNREACHABLE,
                Severity.WARNING,
                null,
                null,
                "On "
                    + when(row.getLong(1))
                    + ": "
                    + row.getString(2)
                    + " The last good copy was used.",
                "Check that robots.txt is served: some crawlers stop while it fails."),
        day.from(),
        day.to() + Settings.CONTEXT.toMillis());
  }

  boolean isReachable() {
    return db.texts("SELECT site FROM outages WHERE NOT over").stream()
        .noneMatch(sites::containsKey);
  }

  private List<RobotsSource> sources(String site) {
    return Objects.requireNonNull(sites.get(site));
  }

  private String when(long time) {
    return Words.minute(Instant.ofEpochMilli(time), calendar.zone());
  }

  private static long start(@Nullable Instant liveFrom) {
    return liveFrom == null ? ALWAYS : liveFrom.toEpochMilli();
  }
}
