package logaudit.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.audit.kit.Network;
import logaudit.audit.kit.NetworkNames;
import logaudit.audit.kit.PerRow;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.audit.kit.Senders;
import logaudit.audit.kit.TextCheck;
import logaudit.audit.kit.TopTexts;
import logaudit.audit.kit.TopUrls;
import logaudit.base.Mergeable;
import logaudit.base.Targets;
import logaudit.base.Times;
import logaudit.dedup.Line;
import logaudit.judge.Context;
import logaudit.judge.Examples;
import logaudit.judge.Judged;

/** What each fleet took. It costs a pass of its own, so it runs only when there is a fleet. */
final class FleetDetails extends TextCheck<FleetDetails> {
  private static final long serialVersionUID = 1;
  private static final int KEPT = 5;

  // The lists of each fleet, and then the subkey of its addresses.
  private static final int SECTIONS = 0;
  private static final int HEADERS = 1;
  private static final int NETWORKS = 2;
  private static final int ADDRESSES = 3;
  private static final int LISTS = 4;

  /** The fleets' requests that name a sender, by {@link Senders}' digest. They are no visits. */
  final Map<Long, Long> feignedVisits = new HashMap<>();

  private final PerRow<Taken> fleets = new PerRow<>();
  private final transient Members members;
  private final transient int sendersSlot;
  private final transient List<Taken> onThisUrl = new ArrayList<>();
  private transient byte[] target = {};

  FleetDetails(Members members, Context context) {
    super(KEPT);
    this.members = members;
    sendersSlot = context.needs().slotOf(Senders.class);
  }

  @Override
  public Whose whose() {
    return Whose.BROWSERS;
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    int fleet = members.fleetOf(judged);
    if (fleet == Members.NONE) {
      return;
    }
    Line line = judged.request.line;
    long size = Math.max(0, line.size);
    target = judged.target();
    Taken taken = fleets.of(fleet, Taken::new);
    if (taken.urlRequests == 0) {
      onThisUrl.add(taken);
    }
    taken.add(judged);
    texts.add(
        LISTS * fleet + SECTIONS,
        target,
        0,
        Targets.sectionEnd(target, 0, target.length),
        1,
        size,
        out);
    Network.count(line, texts, LISTS * fleet + NETWORKS, out);
    if (!line.agent.isEmpty()) {
      byte[] header = line.agent.getBytes(UTF_8);
      texts.add(LISTS * fleet + HEADERS, header, 0, header.length, 1, 0, out);
    }
    out.begin(line.client, LISTS * fleet + ADDRESSES, 0, 0, 0).end();
    if (line.digests[sendersSlot] != 0) {
      feignedVisits.merge(line.digests[sendersSlot], 1L, Long::sum);
    }
  }

  @Override
  public void endUrl(Regrouping out) {
    for (Taken taken : onThisUrl) {
      taken.urls.offer(target, taken.urlRequests, taken.urlBytes);
      taken.urlRequests = 0;
      taken.urlBytes = 0;
    }
    onThisUrl.clear();
  }

  @Override
  public void regrouped(Regrouping.Group records, Regrouping out) {
    if (records.subkey() % LISTS == ADDRESSES) {
      fleets.of(records.subkey() / LISTS, Taken::new).addresses++;
    } else {
      super.regrouped(records, out);
    }
  }

  @Override
  public void merge(FleetDetails other) {
    fleets.merge(other.fleets);
    super.merge(other);
    other.feignedVisits.forEach((sender, count) -> feignedVisits.merge(sender, count, Long::sum));
  }

  /** {@link Fleets} reports what this has found. */
  @Override
  public void report(Results results) {}

  Fleet describe(int fleet, String evidence, NetworkNames names, Context context) {
    Taken taken = fleets.of(fleet, Taken::new);
    return new Fleet(
        members.id(fleet),
        members.parts(fleet).get(0).basis(),
        taken.requests,
        taken.addresses,
        taken.sized ? taken.bytes : null,
        taken.judged ? taken.forbidden : null,
        Times.second(taken.first),
        Times.second(taken.last),
        evidence,
        members.partIds(fleet),
        texts.top(LISTS * fleet + HEADERS).stream().map(TopTexts.Sum::text).toList(),
        TopTexts.items(texts.top(LISTS * fleet + SECTIONS), taken.sized, context::shown),
        TopTexts.items(taken.urls.list(context), taken.sized, text -> text),
        names.of(texts.top(LISTS * fleet + NETWORKS), taken.sized),
        taken.examples.list(context));
  }

  private static final class Taken implements Mergeable<Taken> {
    private static final long serialVersionUID = 1;
    final TopUrls urls = new TopUrls();
    final Examples examples = new Examples();
    long requests;
    long addresses;
    long bytes;
    long forbidden;
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    boolean sized;
    boolean judged;
    long urlRequests;
    long urlBytes;

    void add(Judged request) {
      long size = request.request.line.size;
      requests++;
      urlRequests++;
      bytes += Math.max(0, size);
      urlBytes += Math.max(0, size);
      sized |= size >= 0;
      judged |= request.rules != null;
      forbidden += request.isForbiddenToAnyone() ? 1 : 0;
      first = Math.min(first, request.request.time);
      last = Math.max(last, request.request.time);
      examples.offer(request);
    }

    @Override
    public void merge(Taken other) {
      urls.merge(other.urls);
      examples.merge(other.examples);
      requests += other.requests;
      addresses += other.addresses;
      bytes += other.bytes;
      forbidden += other.forbidden;
      first = Math.min(first, other.first);
      last = Math.max(last, other.last);
      sized |= other.sized;
      judged |= other.judged;
    }
  }
}
