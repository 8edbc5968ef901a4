package logaudit.nightly;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import logaudit.audit.Audit;
import logaudit.audit.Report;
import logaudit.base.TimeRange;
import logaudit.change.compare.Comparer;
import logaudit.change.compare.Comparison;
import logaudit.identity.Verifier;
import logaudit.ingest.Intake;
import logaudit.ingest.Settings;
import logaudit.judge.Pipeline;
import logaudit.judge.Site;
import logaudit.log.line.LogSource;
import logaudit.robots.RobotsVersion;
import logaudit.shuffle.LocalRunner;

/** Puts the stored lines through the ordinary pipeline. */
record Auditor(
    Job job, Database db, RobotsArchive robots, Supplier<LocalRunner> runners, Verifier verifier) {
  /** A change is measured over this much time on each side, and reported for as long. */
  private static final Duration COMPARED = Duration.ofDays(7);

  /** Most crawlers may use the old file for this long, so a firm verdict must start after it. */
  private static final Duration CACHED = Duration.ofDays(1);

  /** Empty when the range holds no client's request. */
  Optional<Report> audit(TimeRange range) {
    if (db.number(
            "SELECT EXISTS (SELECT 1 FROM quarters WHERE start >= ? AND start < ?)",
            range.from(),
            range.to())
        == 0) {
      return Optional.empty();
    }
    List<RobotsArchive.Kept> history = robots.during(range.widen(Settings.ROBOTS_CONTEXT));
    return replay(
        range,
        job.settings(),
        history,
        ChangeWindow.among(history, range),
        pipeline ->
            pipeline.context().coverage().isEmpty()
                ? Optional.empty()
                : Optional.of(Audit.of(pipeline)));
  }

  /** For each site whose rules changed lately: before and after, up to the end of the day. */
  List<Comparison> comparisons(TimeRange day) {
    List<Comparison> all = new ArrayList<>();
    long since = day.from() - COMPARED.toMillis();
    for (String site : robots.sites()) {
      List<RobotsArchive.Kept> recent =
          RobotsArchive.withOtherRules(robots.during(site, new TimeRange(since, day.to())));
      recent.removeIf(kept -> kept.liveFrom() >= day.to());
      if (recent.size() > 1) {
        all.add(compare(recent.get(recent.size() - 1), day.to()));
      }
    }
    return all;
  }

  private Comparison compare(RobotsArchive.Kept change, long until) {
    TimeRange range = new TimeRange(change.liveFrom() - COMPARED.toMillis(), until);
    Instant expired = Instant.ofEpochMilli(change.liveFrom()).plus(CACHED);
    Instant afterSince = expired.plus(CACHED).toEpochMilli() < until ? expired : null;
    Comparison comparison =
        replay(
            range,
            job.settings().forEveryCrawler(),
            RobotsArchive.withOtherRules(robots.during(range.widen(Settings.ROBOTS_CONTEXT))),
            List.of(),
            pipeline -> {
              Site site =
                  pipeline.context().sites().all().stream()
                      .filter(each -> each.history().versions().contains(change.version()))
                      .findFirst()
                      .orElseThrow();
              // Either file may have been live between the two sightings, so that time is left out.
              Comparer.Question question =
                  new Comparer.Question(
                      site,
                      site.history().versions().indexOf(change.version()),
                      Instant.ofEpochMilli(change.earliest()),
                      afterSince);
              return Comparer.compare(pipeline.context(), pipeline, question);
            });
    return comparison.only(job.settings()::reports);
  }

  private <T> T replay(
      TimeRange range,
      Settings settings,
      List<RobotsArchive.Kept> history,
      List<ChangeWindow> interims,
      Function<Pipeline, T> work) {
    List<LogSource> logs = StoredLog.of(db, range);
    while (true) {
      List<RobotsVersion> versions = new ArrayList<>();
      history.forEach(kept -> versions.add(kept.version()));
      interims.forEach(interim -> interim.version(job.settings().zone()).ifPresent(versions::add));
      try (LocalRunner runner = runners.get()) {
        Intake.Plan plan = new Intake.Plan(settings.with(versions, range), Audit.needs(settings));
        Pipeline pipeline = new Pipeline(runner, logs, plan, verifier);
        if (interims.stream().noneMatch(interim -> interim.liftDoubtfulRules(pipeline))) {
          return work.apply(pipeline);
        }
      }
    }
  }
}
