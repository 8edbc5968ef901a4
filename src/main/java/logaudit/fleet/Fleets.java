package logaudit.fleet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import logaudit.audit.kit.Check;
import logaudit.audit.kit.CheckRun;
import logaudit.audit.kit.NetworkNames;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.audit.result.Breakdown;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Section;
import logaudit.base.Words;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.judge.Pipeline;
import logaudit.shuffle.Cursor;

/** Finds the crawlers that dress as browsers, by judging groups of callers and never one alone. */
public final class Fleets implements Check<Fleets> {
  private static final long serialVersionUID = 1;

  /** Below this many requests no fleet could be found anyway, so silence needs no excuse. */
  private static final int WORTH_SAYING = 30;

  private static final int MAX_SHOWN_IN_BRIEF = 2;

  private final Census census;
  private long requestsSeen;
  private final transient NetworkNames networks;
  private transient Map<Long, Long> feignedVisits = Map.of();

  private Fleets(Context context, NetworkNames networks) {
    census = new Census(context);
    this.networks = networks;
  }

  public static Kind kind(NetworkNames networks) {
    return new Kind(Signs.NEEDS, context -> new Fleets(context, networks));
  }

  /** For a command other than the audit. Its plan must include {@link Signs#NEEDS}. */
  public static Members find(Pipeline pipeline) {
    return CheckRun.of(List.of(kind(NetworkNames.NONE)), pipeline)
        .get(Fleets.class)
        .members(pipeline.context());
  }

  private Members members(Context context) {
    return new Members(census.beyondChance(), context.settings().callers());
  }

  /** How many of the requests with each digest of {@link Senders} were a fleet's. */
  public Map<Long, Long> feignedVisits() {
    return feignedVisits;
  }

  @Override
  public Whose whose() {
    return Whose.BROWSERS;
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    requestsSeen++;
    census.add(judged, out);
  }

  @Override
  public void endPass(Regrouping out) {
    census.writeAssets(out);
  }

  @Override
  public void regrouped(Regrouping.Group records, Regrouping out) {
    census.regrouped(records, out);
  }

  @Override
  public void merge(Fleets other) {
    requestsSeen += other.requestsSeen;
    census.merge(other.census);
  }

  @Override
  public void report(Results results) {
    Context context = results.context();
    Members members = members(context);
    List<Fleet> fleets = new ArrayList<>();
    if (members.size() > 0) {
      FleetDetails details =
          results
              .ask(
                  Kind.of(given -> new FleetDetails(members, given)),
                  (Predicate<Cursor> & Serializable) members::mayHold)
              .get(FleetDetails.class);
      feignedVisits = details.feignedVisits;
      IntStream.range(0, members.size())
          .mapToObj(
              fleet -> details.describe(fleet, evidence(members.parts(fleet)), networks, context))
          .sorted(Comparator.comparingLong(fleet -> -fleet.requests()))
          .forEach(fleets::add);
    }
    FleetWords words = new FleetWords(context);
    List<Section.Part> brief =
        new ArrayList<>(fleets.stream().limit(MAX_SHOWN_IN_BRIEF).map(words::brief).toList());
    if (fleets.size() > MAX_SHOWN_IN_BRIEF) {
      brief.add(
          new Section.Fact(
              "", "and " + Words.count(fleets.size() - MAX_SHOWN_IN_BRIEF, "smaller one")));
    }
    if (!census.canTell() && requestsSeen >= WORTH_SAYING) {
      String limit =
          "This log cannot tell fleets from people: too few visitors with their own address load an image or follow a link.";
      results.assume(limit);
      results.show(Section.of("Fleets", new Section.Text(limit)));
    }
    results.add(
        new Breakdown(
            "fleets",
            fleets,
            new Section(
                "Suspected fleets: programs with a browser's header, which accuse nobody",
                false,
                brief)));
    for (Fleet fleet : fleets) {
      results.show(words.details(fleet, fleets.indexOf(fleet) < MAX_SHOWN_IN_BRIEF));
      results.find(
          FindingCode.DISGUISED_CRAWLER,
          Severity.INFO,
          null,
          "Fleet "
              + fleet.id()
              + " "
              + words.summary(fleet)
              + " "
              + fleet.evidence()
              + " This is a suspicion, and no violation.",
          "logaudit requests lists it with --fleet "
              + fleet.id()
              + ", and logaudit block --fleets looks for a safe rule.");
    }
    long requests = fleets.stream().mapToLong(Fleet::requests).sum();
    if (requests > 0) {
      results.highlight(
          requests,
          results.allRequests(),
          Words.percent(requests, results.allRequests())
              + " of all requests came from "
              + (fleets.size() == 1
                  ? "a suspected fleet of " + Words.count(fleets.get(0).addresses(), "address")
                  : Words.count(fleets.size(), "suspected fleet"))
              + " posing as browsers.");
    }
  }

  /** Of the fleet's largest group, since a caller may be in several. */
  private String evidence(List<Suspect> parts) {
    Suspect largest = parts.get(0);
    long people = largest.people().length;
    return Words.number(people)
        + " of "
        + Words.count(largest.callers(), "caller")
        + (largest.basis() == Fleet.Basis.URLS
            ? " on its busiest URLs"
            : parts.size() == 1 ? " with its header" : " with its busiest header")
        + " loaded an asset, followed a link or came by a campaign; "
        + Words.percent(census.callersWithSign - people, census.callers - largest.callers())
        + " of other callers did.";
  }
}
