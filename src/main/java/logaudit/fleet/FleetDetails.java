package logaudit.fleet;

import logaudit.base.HttpStatus;
import logaudit.base.Item;
import logaudit.dedup.Line;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.query.Counter;
import logaudit.query.Distinct;
import logaudit.query.Examples;
import logaudit.query.Network;
import logaudit.query.NetworkNames;
import logaudit.query.PerRow;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Sum;
import logaudit.query.Summary;
import logaudit.query.TopUrls;
import logaudit.query.Tops;

/** What each fleet took. */
final class FleetDetails extends Query {
  private static final int KEPT = 5;

  private static final class Taken extends Summary {
    final Sum all = part(new Sum());
    final TopUrls urls = part(new TopUrls());
    final Examples examples = part(new Examples());
    final Counter refused = part(new Counter());
    final Counter challenged = part(new Counter());
    final Counter judged = part(new Counter());
    final Counter forbidden = part(new Counter());
  }

  private final PerRow<Taken> fleets = part(new PerRow<>(Taken::new));
  private final Tops sections = tops(KEPT);
  private final Tops headers = tops(KEPT);
  private final Tops networks = tops(KEPT);
  private final Distinct addresses = distinct();
  private final Distinct passed = distinct();
  private final Distinct neverPassed = distinct();
  private final transient Members members;

  private FleetDetails(Members members) {
    this.members = members;
  }

  static Question<FleetDetails> question(Members members) {
    return new Question<>(
            "what the fleets took", Question.Whose.BROWSERS, context -> new FleetDetails(members))
        .sifting(members.sieve());
  }

  @Override
  public void add(Judged judged) {
    int fleet = members.fleetOf(judged);
    Line line = judged.request.line;
    boolean challenged = line.status == HttpStatus.CHALLENGE;
    if (fleet == Members.NONE) {
      int among = challenged ? members.passedAmong(judged) : Members.NONE;
      if (among != Members.NONE) {
        passed.add(among, Signs.callerOf(line));
      }
      return;
    }
    if (challenged) {
      neverPassed.add(fleet, Signs.callerOf(line));
    }
    Taken taken = fleets.of(fleet);
    taken.all.add(judged);
    taken.refused.addIf(HttpStatus.isRefused(line.status));
    taken.challenged.addIf(challenged);
    taken.urls.add(judged);
    taken.examples.offer(judged);
    taken.judged.addIf(judged.rules != null);
    taken.forbidden.addIf(judged.isForbiddenToAnyone());
    sections.add(fleet, judged.url.section(), 1, judged.bytes);
    Network.count(judged, networks, fleet);
    addresses.add(fleet, line.client);
    if (!line.agent.isEmpty()) {
      headers.add(fleet, line.agent, 0);
    }
  }

  Fleet describe(int fleet, String evidence, NetworkNames names, Context context) {
    Taken taken = fleets.of(fleet);
    boolean sized = taken.all.sized;
    return new Fleet(
        members.id(fleet),
        members.parts(fleet).get(0).basis(),
        taken.all.requests,
        taken.refused.count,
        taken.challenged.count,
        passed.count(fleet),
        neverPassed.count(fleet),
        addresses.count(fleet),
        taken.all.bytesIfRecorded(),
        taken.judged.count > 0 ? taken.forbidden.count : null,
        taken.all.firstSecond(),
        taken.all.lastSecond(),
        evidence,
        members.partIds(fleet),
        headers.top(fleet).stream().map(Item::text).toList(),
        Item.shown(sections.top(fleet), sized, context::shown),
        taken.urls.list(sized, context),
        names.of(networks.top(fleet), sized),
        taken.examples.list(context),
        new Fleet.Sizes(sections.size(fleet), taken.urls.distinct(), networks.size(fleet)));
  }
}
