package logaudit.judge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import logaudit.base.Address;
import logaudit.crawler.Crawler;
import logaudit.dedup.Lane;
import logaudit.dedup.Lanes;
import logaudit.identity.ClaimSeen;
import logaudit.identity.ClaimedAddress;
import logaudit.identity.Identities;
import logaudit.identity.Verifier;
import logaudit.ingest.CommonestValues;
import logaudit.ingest.CountedText;
import logaudit.ingest.Intake;
import logaudit.ingest.Layout;
import logaudit.ingest.ReadLogs;
import logaudit.ingest.Roster;
import logaudit.ingest.Settings;
import logaudit.ingest.TextCensus;
import logaudit.log.line.LogSource;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;

/**
 * The order of the passes. Opening it reads the logs once and learns what verdicts depend on; each
 * question after that folds and judges the stored partitions.
 */
public final class Pipeline implements Replay {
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
    List<CountedText> bots =
        commonest(logs.survey.bots, line -> line.claim == Roster.UNLISTED ? line.claimedName : "");
    Context unfetched =
        new Context(
            settings,
            logs.layout().sources().names(),
            new Sites(settings, hostsAskedFor(settings)),
            new Roster(settings.table(), bots.stream().map(CountedText::text).toList()),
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
      CommonestValues.Value outerHost = line -> line.lane.role().inner() ? "" : line.host;
      CommonestValues.commonest(runner, logs.records(), logs.layout(), outerHost, TextCensus.LIMIT)
          .forEach(host -> asked.put(host.text(), host.lines()));
    }
    return asked;
  }

  private List<CountedText> commonest(TextCensus census, CommonestValues.Value value) {
    return census.overflowed()
        ? CommonestValues.commonest(runner, logs.records(), logs.layout(), value, TextCensus.LIMIT)
        : census.list();
  }

  private Identities identities(Verifier verifier, Settings settings) {
    if (!verifier.needsCallers()) {
      return verifier.prepare(List.of());
    }
    List<Crawler> known = settings.table().all();
    CommonestValues.Value caller =
        line ->
            line.claim < 0 || line.clientUnknown || !settings.range().contains(line.stamp)
                ? ""
                : line.claim + " " + line.clientHigh + " " + line.clientLow;
    List<ClaimSeen> callers = new ArrayList<>();
    for (CountedText seen :
        CommonestValues.commonest(
            runner, logs.records(), logs.layout(), caller, Verifier.MAX_CALLERS)) {
      long[] parts = Stream.of(seen.text().split(" ")).mapToLong(Long::parseLong).toArray();
      ClaimedAddress who =
          new ClaimedAddress(known.get((int) parts[0]).name(), new Address(parts[1], parts[2]));
      callers.add(new ClaimSeen(who, seen.first(), seen.last()));
    }
    return verifier.prepare(callers);
  }

  public Context context() {
    return context;
  }

  public Runner runner() {
    return runner;
  }

  public ReadLogs logs() {
    return logs;
  }

  /** The hosts that the log names most. */
  public Set<String> hosts() {
    return Set.copyOf(hosts.keySet());
  }

  @Override
  public <S extends Study<S>> S study(Study.Factory<S> factory) {
    return runner.run(logs.records(), studying(logs.layout(), context, factory)).summary();
  }

  private static <S extends Study<S>> Stage<S> studying(
      Layout layout, Context context, Study.Factory<S> factory) {
    return (out, budget, temp) ->
        new FoldWorker<>(layout, context) {
          private final S study = factory.create(context);

          @Override
          protected void take(Judged judged) {
            if (isReported(judged)) {
              study.add(judged);
            }
          }

          @Override
          protected void endUrl() {
            study.endUrl();
          }

          @Override
          public S finish() {
            return study;
          }
        };
  }
}
