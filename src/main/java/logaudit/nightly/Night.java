package logaudit.nightly;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logaudit.audit.Report;
import logaudit.base.Hashes;
import logaudit.base.TimeRange;
import logaudit.base.UserError;
import logaudit.change.compare.Comparison;
import logaudit.crawler.Crawler;
import logaudit.identity.Verifier;
import logaudit.report.change.CompareHtml;
import logaudit.report.kit.Json;
import logaudit.report.kit.MaskingWriter;
import logaudit.report.nightly.Metrics;
import logaudit.report.nightly.NightlyReport;
import logaudit.report.nightly.Trends;
import logaudit.report.nightly.TrendsHtml;
import logaudit.shuffle.LocalRunner;

/** One run of the cron job. Each step commits, and a run that was cut short is simply run again. */
public final class Night {
  private final Job job;
  private final Database db;
  private final Days calendar;
  private final Alerts alerts;
  private final RobotsArchive robots;
  private final OutFolder out;

  /** A day's JSON: the audit's, and after a change of robots.txt the comparisons. */
  record DayJson(
      @JsonUnwrapped Report audit,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Comparison> changes) {}

  private Night(Job job, Database db) {
    this.job = job;
    this.db = db;
    calendar = new Days(db, job.settings().zone());
    alerts = new Alerts(db);
    robots = new RobotsArchive(job, calendar, alerts);
    out = new OutFolder(job.out());
  }

  /** Prints what is new, if anything. Returns the reasons why some logs could not be read. */
  public static List<UserError> run(
      Job job, Supplier<LocalRunner> runners, Verifier verifier, PrintWriter news) {
    try (State state = State.open(job.state())) {
      List<UserError> problems = new Night(job, state.db).run(runners, verifier, news);
      state.seal();
      return problems;
    } catch (Database.Failure e) {
      throw new UserError(String.valueOf(e.getMessage()), e);
    }
  }

  private List<UserError> run(Supplier<LocalRunner> runners, Verifier verifier, PrintWriter news) {
    OutFolder.create(job.out(), "--out");
    out.protectForeignIndex();
    noticeOtherOptions();
    // The lines come first: rotation deletes them in time, whatever else fails.
    Collector collector = new Collector(job, calendar, alerts);
    collector.collect();
    if (!collector.problems.isEmpty() && db.number("SELECT count(*) FROM files") == 0) {
      return collector.problems;
    }
    robots.refresh();
    db.texts("SELECT day FROM days").stream()
        .map(LocalDate::parse)
        .filter(day -> !out.has(day))
        .forEach(calendar::dirty);
    new Retention(calendar, out).apply(job.now(), job.keep());
    Auditor auditor = new Auditor(job, db, robots, runners, verifier);
    for (LocalDate day : calendar.dirtyDays()) {
      redo(day, auditor, collector.skipped);
    }
    noticeUnknownCrawlers();
    new AlertRules(calendar, robots, alerts, job.now()).weigh();
    Trends trends = TrendReader.read(calendar, robots, job.now());
    out.write(OutFolder.INDEX, page -> TrendsHtml.write(trends, page));
    out.write(OutFolder.METRICS, page -> Metrics.write(trends, page));
    alerts.print(news, job.out().resolve(OutFolder.INDEX));
    return collector.problems;
  }

  private void noticeOtherOptions() {
    // A sum, because the order in which a crawler's sets print changes from run to run.
    long table = 0;
    for (Crawler crawler : job.settings().table().all()) {
      long words = Stream.of(crawler.toString().split("[\\[\\], ]+")).mapToLong(Hashes::of).sum();
      table = Hashes.of(table, words);
    }
    String options = job.options() + " " + robots.sites() + " " + table;
    if (!db.fact("options").equals(Optional.of(options))) {
      db.setFact("options", options);
      calendar.dirtyAll();
    }
  }

  /** A misspelt --crawler would otherwise keep the job quiet for ever. */
  private void noticeUnknownCrawlers() {
    for (String name : new TreeSet<>(job.settings().chosen().names())) {
      if (job.settings().table().named(name).isEmpty()
          && db.texts("SELECT day FROM tallies WHERE lower(crawler) = ? LIMIT 1", name).isEmpty()) {
        alerts.raise(
            "unknown " + name,
            "--crawler "
                + name
                + " is neither in the logs nor in the table. See: logaudit crawlers");
      }
    }
  }

  /** The files are in place before the day stops being dirty, so a kill only repeats work. */
  private void redo(LocalDate day, Auditor auditor, List<String> skipped) {
    TimeRange range = calendar.range(day);
    Optional<Report> audit = auditor.audit(range);
    boolean wasReported = db.update("DELETE FROM days WHERE day = ?", day) > 0;
    if (audit.isPresent()) {
      Report report = NightlyReport.with(audit.get(), robots.outages(range), skipped);
      List<Comparison> changes = auditor.comparisons(range);
      write(day + ".json", page -> Json.document(new DayJson(report, changes), page));
      write(day + ".html", page -> NightlyReport.html(report, day, changes, page));
      for (int at = 0; at < changes.size(); at++) {
        Comparison change = changes.get(at);
        write(NightlyReport.changePage(day, at), page -> CompareHtml.write(change, page));
      }
      record(day, report, changes);
    } else if (wasReported) {
      out.delete(day);
    }
    db.update("DELETE FROM dirty WHERE day = ?", day);
    db.commit();
  }

  private void write(String name, Consumer<PrintWriter> content) {
    out.write(
        name,
        page -> {
          PrintWriter shown =
              job.masksAddresses() ? new PrintWriter(new MaskingWriter(page)) : page;
          content.accept(shown);
          shown.flush();
        });
  }

  private void record(LocalDate day, Report report, List<Comparison> changes) {
    Report.Period period = report.period();
    db.update(
        "INSERT INTO days VALUES (?, ?, ?, ?, ?, ?, 0)",
        day,
        Duration.between(
                Objects.requireNonNull(period.start()), Objects.requireNonNull(period.end()))
            .toSeconds(),
        report.input().requests(),
        report.input().unreadable(),
        changes.size(),
        changes.stream()
            .flatMap(change -> NightlyReport.verdicts(change).stream())
            .collect(Collectors.joining("\n")));
    for (Report.Entry entry : report.crawlers()) {
      if (entry.answerable()) {
        db.update(
            "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE"
                + " SET requests = requests + ?3, violations = violations + ?4",
            day,
            entry.name(),
            entry.requests(),
            entry.violations());
      }
    }
  }
}
