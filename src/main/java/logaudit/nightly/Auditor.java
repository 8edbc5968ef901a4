package logaudit.nightly;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logaudit.audit.Audit;
import logaudit.audit.kit.NetworkNames;
import logaudit.audit.result.Report;
import logaudit.base.TimeRange;
import logaudit.change.compare.Comparer;
import logaudit.identity.Verifier;
import logaudit.ingest.Intake;
import logaudit.ingest.Needs;
import logaudit.ingest.Settings;
import logaudit.judge.Context;
import logaudit.judge.Pipeline;
import logaudit.judge.Site;
import logaudit.nightly.store.Store;
import logaudit.robots.RobotsVersion;
import logaudit.shuffle.LocalRunner;

/** Puts the stored lines through the ordinary pipeline. */
record Auditor(
    Settings settings,
    NetworkNames networks,
    Store store,
    RobotsArchive robots,
    Supplier<LocalRunner> runners,
    Verifier verifier) {
  /** A change is measured over this much time on each side, and reported for as long. */
  private static final Duration COMPARED = Duration.ofDays(7);

  /** Most crawlers may use the old file for this long, so a firm verdict must start after it. */
  private static final Duration CACHED = Duration.ofDays(1);

  /** Empty when the range holds no client's request. */
  Optional<Report> audit(TimeRange range) {
    if (store.blocks.quarters(range).isEmpty()) {
      return Optional.empty();
    }
    List<RobotsArchive.Kept> history = robots.during(range.widen(Settings.ROBOTS_CONTEXT));
    List<RobotsVersion> versions = versions(history);
    Needs needs = Audit.needs(settings);
    Audit.References given = new Audit.References(null, networks);
    List<RobotsVersion> interims;
    try (LocalRunner runner = runners.get()) {
      Pipeline pipeline = open(runner, settings.with(versions, range), needs);
      if (pipeline.context().coverage().isEmpty()) {
        return Optional.empty();
      }
      interims = interims(pipeline, ChangeWindow.among(history, range));
      if (interims.isEmpty()) {
        return Optional.of(Audit.of(pipeline, given));
      }
    }
    List<RobotsVersion> all = Stream.concat(versions.stream(), interims.stream()).toList();
    try (LocalRunner runner = runners.get()) {
      return Optional.of(Audit.of(open(runner, settings.with(all, range), needs), given));
    }
  }

  private List<RobotsVersion> interims(Pipeline pipeline, List<ChangeWindow> windows) {
    Map<RobotsVersion, Site> sites = sitesByVersion(pipeline);
    List<SharedReplay.Question<Optional<RobotsVersion>>> questions = new ArrayList<>();
    for (ChangeWindow window : windows) {
      Site site = Objects.requireNonNull(sites.get(window.next().version()));
      questions.add(
          new SharedReplay.Question<>(
              site, replay -> window.interim(replay, site, settings.zone())));
    }
    return SharedReplay.answer(pipeline, questions).stream().flatMap(Optional::stream).toList();
  }

  /** The latest change of each site whose rules changed on this day or in the week before it. */
  List<RobotsArchive.Kept> changes(TimeRange day) {
    Map<String, RobotsArchive.Kept> latest = new TreeMap<>();
    robots
        .changes(new TimeRange(day.from() - COMPARED.toMillis(), day.to()))
        .forEach(change -> latest.put(change.site(), change));
    return List.copyOf(latest.values());
  }

  /** Before and after each of the day's {@link #changes}, up to the day's end. */
  List<DayComparison> comparisons(TimeRange day) {
    List<RobotsArchive.Kept> changes = changes(day);
    Map<String, DayComparison> bySite = new TreeMap<>();
    changes.stream()
        .collect(Collectors.groupingBy(RobotsArchive.Kept::liveFrom))
        .forEach(
            (time, together) ->
                compare(together, time, day.to()).forEach(one -> bySite.put(one.site(), one)));
    return List.copyOf(bySite.values());
  }

  /** The changes that one run saw share one reading of the logs. */
  private List<DayComparison> compare(List<RobotsArchive.Kept> changes, long time, long until) {
    TimeRange range = new TimeRange(time - COMPARED.toMillis(), until);
    Instant expired = Instant.ofEpochMilli(time).plus(CACHED);
    Instant afterSince = expired.plus(CACHED).toEpochMilli() < until ? expired : null;
    List<RobotsVersion> versions =
        versions(RobotsArchive.withOtherRules(robots.during(range.widen(Settings.ROBOTS_CONTEXT))));
    try (LocalRunner runner = runners.get()) {
      Pipeline pipeline =
          open(runner, settings.forEveryCrawler().with(versions, range), Comparer.NEEDS);
      Map<RobotsVersion, Site> sites = sitesByVersion(pipeline);
      Context context = SiteStudies.contextFor(changes.size(), pipeline.context());
      List<SharedReplay.Question<DayComparison>> questions = new ArrayList<>();
      for (RobotsArchive.Kept change : changes) {
        Site site = Objects.requireNonNull(sites.get(change.version()));
        // Either file may have been live between the two sightings, so that time is left out.
        Instant lastSeen = Instant.ofEpochMilli(change.earliest());
        int version = site.history().versions().indexOf(change.version());
        Comparer.Question question = new Comparer.Question(site, version, lastSeen, afterSince);
        questions.add(
            new SharedReplay.Question<>(
                site,
                replay ->
                    new DayComparison(
                        change.site(),
                        Comparer.compare(context, replay, question).only(settings::reports),
                        lastSeen,
                        afterSince != null)));
      }
      return SharedReplay.answer(pipeline, questions);
    }
  }

  private Pipeline open(LocalRunner runner, Settings asked, Needs needs) {
    Intake.Plan plan = new Intake.Plan(asked, needs);
    return new Pipeline(runner, store.logs(asked.range()), plan, verifier);
  }

  private static List<RobotsVersion> versions(List<RobotsArchive.Kept> history) {
    return history.stream().map(RobotsArchive.Kept::version).toList();
  }

  private static Map<RobotsVersion, Site> sitesByVersion(Pipeline pipeline) {
    Map<RobotsVersion, Site> sites = new HashMap<>();
    for (Site site : pipeline.context().sites().all()) {
      site.history().versions().forEach(version -> sites.put(version, site));
    }
    return sites;
  }
}
