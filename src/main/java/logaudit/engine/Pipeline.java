package logaudit.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import logaudit.audit.Context;
import logaudit.audit.Evidence;
import logaudit.audit.FetchHistory;
import logaudit.audit.Judged;
import logaudit.audit.Report;
import logaudit.audit.Reporter;
import logaudit.audit.Roster;
import logaudit.audit.Settings;
import logaudit.audit.Sites;
import logaudit.audit.Study;
import logaudit.audit.Timelines;
import logaudit.audit.Windows;
import logaudit.base.Address;
import logaudit.crawler.Caller;
import logaudit.crawler.CallerSeen;
import logaudit.crawler.Crawler;
import logaudit.crawler.Identities;
import logaudit.crawler.Verifier;
import logaudit.dedup.Lane;
import logaudit.dedup.Lanes;
import logaudit.log.LogSource;

/**
 * The order of the passes. Opening it reads the logs once and learns what verdicts depend on; each
 * question after that folds and judges the stored partitions.
 */
public final class Pipeline {
  private final Runner runner;
  private final ReadLogs logs;
  private final Map<String, Long> hosts = new HashMap<>();
  private final Context context;

  public Pipeline(Runner runner, List<LogSource> sources, Intake.Plan plan, Verifier verifier) {
    this.runner = runner;
    logs = new ReadLogs(runner, sources, plan);
    Settings settings = plan.settings();
    commonest(logs.survey.hosts, line -> line.host)
        .forEach(host -> hosts.put(host.text(), host.lines()));
    List<Counted> bots =
        commonest(logs.survey.bots, line -> line.claim == Roster.UNLISTED ? line.claimedName : "");
    Context unfetched =
        new Context(
            settings,
            logs.layout().sources().names(),
            new Sites(settings, hostsAskedFor(settings)),
            new Roster(settings.table(), bots.stream().map(Counted::text).toList()),
            identities(verifier, settings),
            logs.coverage(),
            logs.survey.browsing,
            new FetchHistory());
    context = unfetched.with(FetchPasses.run(runner, logs.records(), logs.layout(), unfetched));
  }

  /** Lines by host, leaving out an origin's own name and the hosts in scanners' full URLs. */
  private Map<String, Long> hostsAskedFor(Settings settings) {
    Lanes lanes = logs.layout().lanes();
    long outer = 0;
    long inner = 0;
    for (Lane lane : lanes.all()) {
      if (lane.hasHost() && !lanes.isProxyProbe(lane)) {
        inner += lane.role().inner() ? lane.lines() : 0;
        outer += lane.role().inner() ? 0 : lane.lines();
      }
    }
    boolean couldMislead =
        outer > 0 && 4 * inner > outer && hosts.size() > 1 && settings.site() == null;
    if (outer + inner > 0 && !couldMislead) {
      return hosts;
    }
    Map<String, Long> asked = new HashMap<>();
    hosts.keySet().forEach(host -> asked.put(host, 0L));
    if (couldMislead) {
      Counting.Value outerHost = line -> line.lane.role().inner() ? "" : line.host;
      Counting.commonest(runner, logs.records(), logs.layout(), outerHost, Census.LIMIT)
          .forEach(host -> asked.put(host.text(), host.lines()));
    }
    return asked;
  }

  private List<Counted> commonest(Census census, Counting.Value value) {
    return census.overflowed()
        ? Counting.commonest(runner, logs.records(), logs.layout(), value, Census.LIMIT)
        : census.list();
  }

  private Identities identities(Verifier verifier, Settings settings) {
    if (!verifier.needsCallers()) {
      return verifier.prepare(List.of());
    }
    List<Crawler> known = settings.table().all();
    Counting.Value caller =
        line ->
            line.claim < 0 || line.clientUnknown || !settings.range().contains(line.stamp)
                ? ""
                : line.claim + " " + line.clientHigh + " " + line.clientLow;
    List<CallerSeen> callers = new ArrayList<>();
    for (Counted seen :
        Counting.commonest(runner, logs.records(), logs.layout(), caller, Verifier.MOST_CALLERS)) {
      long[] parts = Stream.of(seen.text().split(" ")).mapToLong(Long::parseLong).toArray();
      Caller who = new Caller(known.get((int) parts[0]).name(), new Address(parts[1], parts[2]));
      callers.add(new CallerSeen(who, seen.first(), seen.last()));
    }
    return verifier.prepare(callers);
  }

  public Context context() {
    return context;
  }

  public Report audit() {
    Settings settings = context.settings();
    Duration length = settings.window();
    Windows windows =
        length == null
            ? Windows.readable(context.coverage(), settings.zone())
            : new Windows(length, settings.zone());
    Runner.Output<AuditPasses.Tallied> first =
        runner.run(
            logs.records(), AuditPasses.tally(logs.layout(), context, Set.copyOf(hosts.keySet())));
    Timelines timelines =
        runner.run(first.records(), AuditPasses.inOrder(context, windows)).summary();
    first.records().discard();
    AuditPasses.Tallied tallied = first.summary();
    return new Reporter(context, tallied.tally, timelines)
        .report(logs.reading(context, tallied.duplicates, tallied.crowded), windows);
  }

  public <S extends Study<S>> S study(Study.Factory<S> factory) {
    return runner.run(logs.records(), studying(logs.layout(), context, factory)).summary();
  }

  private static <S extends Study<S>> Stage<S> studying(
      Layout layout, Context context, Study.Factory<S> factory) {
    return (out, budget, temp) ->
        new FoldWorker<>(layout, context) {
          private final S study = factory.create(context);

          @Override
          void take(Judged judged) {
            if (isReported(judged)) {
              study.add(judged);
            }
          }

          @Override
          void endUrl() {
            study.endUrl();
          }

          @Override
          public S finish() {
            return study;
          }
        };
  }

  /** Gives the chosen requests in time order. It needs a local runner, and a plan with all text. */
  public void requests(Predicate<Judged> chosen, Consumer<Evidence> rows) {
    Runner.Records records =
        runner
            .run(logs.records(), EvidencePasses.collect(logs.layout(), context, chosen))
            .records();
    runner.run(records, EvidencePasses.emit(context, rows));
    records.discard();
  }
}
