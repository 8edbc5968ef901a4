package logaudit.stack;

import static logaudit.dedup.Certainty.APART;
import static logaudit.dedup.Certainty.LIKELY;
import static logaudit.dedup.Certainty.POSSIBLE;
import static logaudit.dedup.Certainty.SURE;
import static logaudit.stack.Thresholds.ENOUGH;
import static logaudit.stack.Thresholds.FEW;
import static logaudit.stack.Thresholds.MANY;
import static logaudit.stack.Thresholds.MANY_REPEATS;
import static logaudit.stack.Thresholds.MOST;
import static logaudit.stack.Thresholds.NEARLY_ALL;

import java.util.ArrayList;
import java.util.List;
import logaudit.base.Finding;
import logaudit.base.Words;
import logaudit.dedup.Certainty;
import logaudit.dedup.Lane;
import logaudit.dedup.Lane.Standing;
import logaudit.dedup.LaneRole;
import logaudit.dedup.LaneRole.Links;
import logaudit.stack.LaneCounts.Sign;

/**
 * Decides which lanes are inner layers. A lane can hold copies in four ways, and one method weighs
 * each: {@link #behind}, {@link #sameLog}, {@link #peer} and {@link #twins}. Each gives the reason
 * that {@code inspect} prints. {@link Doubts} then deals with the lines that are left over.
 */
public final class Layers {
  /** Why a lane was taken for an inner layer, or was not. */
  public record Explanation(String lane, long lines, boolean inner, String reason) {}

  /** The reason is empty where the question does not arise. An unclear one gets a warning. */
  private record Decision(Certainty certainty, String reason, boolean unclear) {
    static final Decision NO = new Decision(APART, "");

    Decision(Certainty certainty, String reason) {
      this(certainty, reason, false);
    }
  }

  private static final String TOO_FEW = ", which is too few for a layer.";

  private final Lanes lanes;
  private final LayerEvidence evidence;
  private final List<LaneRole> roles = new ArrayList<>();
  private final List<Explanation> explanations = new ArrayList<>();
  private final Doubts doubts;

  public Layers(LayerEvidence evidence, RewriteEvidence rewrites) {
    this.lanes = evidence.lanes;
    this.evidence = evidence;
    doubts = new Doubts(evidence, rewrites);
    boolean retries = evidence.sum(any -> true).share(Sign.RETRIED, Sign.FAILED).proves(MOST);
    lanes.all().forEach(lane -> decide(lane, retries));
  }

  /** The same lanes, each with its role. */
  public Lanes lanes() {
    return lanes.withRoles(roles);
  }

  public List<Explanation> explanations() {
    return explanations;
  }

  public List<Finding> findings() {
    return doubts.findings();
  }

  private void decide(Lane lane, boolean retries) {
    Decision behind = behind(lane);
    Decision sameLog = sameLog(lane);
    Decision peer = peer(lane, behind.certainty == SURE);
    Decision twins = twins(lane, behind.certainty == SURE || sameLog.certainty == SURE);
    Decision subrequests = subrequests(lane);
    List<Decision> ways = List.of(behind, sameLog, peer, twins);
    boolean inner = ways.stream().anyMatch(way -> way.certainty.merges());
    Links links = new Links(behind.certainty, sameLog.certainty, peer.certainty, twins.certainty);
    Doubts.Doubt doubt =
        doubts.weigh(
            lane, ways.stream().filter(Decision::unclear).map(Decision::reason).findFirst());
    roles.add(
        new LaneRole(
            inner,
            links,
            doubt.leftovers(),
            isMasked(lane),
            evidence.of(lane).sharesIds,
            lanes.areIndependent(),
            retries || lane.isProxied() || lane.isHttp10(),
            subrequests.certainty));
    // What was ruled out explains nothing once the lane is a layer in another way.
    String reason =
        ways.stream()
            .filter(way -> way.certainty.merges() == inner && !way.reason.isEmpty())
            .map(Decision::reason)
            .reduce((one, next) -> one + " " + next)
            .orElse(
                lanes.areIndependent()
                    ? "No log is taken to copy another (--independent)."
                    : "No other lines could be those of a server in front of it.");
    reason = String.join(" ", reason, (doubt.reason() + " " + subrequests.reason).strip()).strip();
    explanations.add(new Explanation(lane.describe(), lane.lines(), inner, reason));
  }

  /** Does it copy lines that have fewer signs of a proxy? Half of either side is proof enough. */
  private Decision behind(Lane lane) {
    if (lane.declaredInner() || lane.isMarkedInner()) {
      String who = lane.declaredInner() ? "--inner says" : "Its own lines say";
      return new Decision(SURE, who + " that it lies behind another server.");
    }
    if (lanes.lanesInFrontOf(lane, Standing.BEHIND).isEmpty()) {
      return Decision.NO;
    }
    LaneCounts counts = evidence.ofPool(lane);
    Share copies = counts.share(isMasked(lane) ? Sign.COPIES_MASKED : Sign.COPIES_PROXY, Sign.LINE);
    Share held = held(copies, lane, Standing.BEHIND);
    String matches = "It shows signs of a proxy, and " + copies + " of its lines match outer lines";
    // A log of three lines has no more evidence to give, but a few lines in a large log do.
    if (copies.proves(MOST)
        || held.proves(MOST)
        || (copies.exceeds(MOST) && held.whole() < ENOUGH)) {
      return new Decision(SURE, matches + cover(held));
    }
    if (copies.exceeds(MANY)) {
      return new Decision(LIKELY, matches + ".");
    }
    return copies.part() > 0 && lane.isHttp10() && lanes.log(lane.log()).isMostlyHttp10()
        ? new Decision(
            LIKELY, matches + ". Only a proxy speaks so much HTTP/1.0, so these are copies.")
        : new Decision(POSSIBLE, matches + TOO_FEW);
  }

  private boolean isMasked(Lane lane) {
    return evidence.ofPool(lane).share(Sign.COPIES_MASKED, Sign.LINE).exceeds(MOST);
  }

  /** Does it copy its own log's lines with the same signs, as a layer that speaks HTTP/1.1 does? */
  private Decision sameLog(Lane lane) {
    if (lanes.lanesInFrontOf(lane, Standing.SAME_LOG).isEmpty()) {
      return Decision.NO;
    }
    Share copies = evidence.of(lane).share(Sign.COPIES_OWN_LOG, Sign.ANSWER);
    Share held = held(copies, lane, Standing.SAME_LOG);
    String matches = copies + " of its lines match other lines of its log";
    if (copies.proves(MOST) || held.proves(MOST)) {
      return new Decision(SURE, matches + cover(held));
    }
    return new Decision(held.proves(MANY) ? POSSIBLE : APART, matches + TOO_FEW);
  }

  /** Does it copy another log with the same signs? That takes nearly all of either side. */
  private Decision peer(Lane lane, boolean layered) {
    LaneCounts counts = evidence.ofPool(lane);
    if (layered && counts.share(Sign.HAS_PARTNER, Sign.NEEDS_PARTNER).proves(NEARLY_ALL)) {
      // A client that speaks HTTP/1.0 gives the proxy's own line the same sign.
      return new Decision(SURE, "");
    }
    if (lanes.inFrontOf(lane, Standing.PEER).isEmpty() || counts.of(Sign.NEEDS_PARTNER) == 0) {
      return Decision.NO;
    }
    Share copies = counts.share(Sign.COPIES_PEER, Sign.NEEDS_PARTNER);
    Share near = counts.share(Sign.NEAR_PEER, Sign.NEEDS_PARTNER);
    Share held = held(copies, lane, Standing.PEER);
    List<String> names = lanes.inFrontOf(lane, Standing.PEER).stream().map(Lane::logName).toList();
    String match = " of its lines match lines of " + Words.list(names, 3);
    if (copies.exceeds(NEARLY_ALL) || held.proves(NEARLY_ALL)) {
      return new Decision(copies.part() >= ENOUGH ? SURE : LIKELY, copies + match + cover(held));
    }
    if (near.exceeds(MANY_REPEATS)) {
      String reason = near + match + ": too many for chance, and too few for a layer.";
      return new Decision(POSSIBLE, reason, near.whole() >= ENOUGH);
    }
    return new Decision(APART, near + match + TOO_FEW);
  }

  private static String cover(Share held) {
    return ", which gives " + held + " of those a copy.";
  }

  /** The same copies, as a share of the lines that they could copy. */
  private Share held(Share copies, Lane lane, Standing standing) {
    long lines = 0;
    for (Lane outer : lanes.lanesInFrontOf(lane, standing)) {
      lines += evidence.of(outer).of(Sign.ANSWER);
    }
    return new Share(Math.min(copies.part(), lines), lines);
  }

  /**
   * Do its lines copy each other? They do where a client speaks the inner layer's protocol, and
   * both layers write one file. But a proxy that logs only assets, as Plesk's does, leaves pages
   * with one line each, and two equal lines are then a client's repeat.
   */
  private Decision twins(Lane lane, boolean layered) {
    LaneCounts counts = evidence.of(lane);
    Share twins = counts.share(Sign.HAS_TWIN, Sign.ALONE);
    if (layered && lane.facesClients() && counts.of(Sign.COPIES_OWN_LOG) > 0) {
      Share pages = counts.share(Sign.PAGE_COPIES_OWN_LOG, Sign.PAGE);
      if (!pages.exceeds(FEW)) {
        return new Decision(POSSIBLE, "");
      }
      long explained = counts.of(Sign.COPIES_OWN_LOG) + twins.part();
      String reason = "Both layers write such lines, so two for one URL are taken for one request.";
      if (new Share(explained, counts.of(Sign.ANSWER)).exceeds(NEARLY_ALL)) {
        return new Decision(SURE, reason);
      }
      return pages.exceeds(MOST) || twins.exceeds(MANY)
          ? new Decision(LIKELY, reason)
          : new Decision(POSSIBLE, "");
    }
    Share doubled = evidence.ofLog(lane).share(Sign.HAS_ONE_TWIN, Sign.ANSWER);
    if (doubled.proves(MOST) && twins.proves(MOST)) {
      return new Decision(LIKELY, doubled + " of its log's requests are logged exactly twice.");
    }
    // The layer that another lane shows may speak this lane's protocol.
    boolean shared = evidence.ofPool(lane).share(Sign.COPIES_OWN_LOG, Sign.ANSWER).proves(FEW);
    return shared && twins.proves(MANY)
        ? new Decision(
            POSSIBLE, twins + " of its requests are logged twice, as copies or as repeats.", true)
        : Decision.NO;
  }

  /** A client that drops a connection and asks again leaves the same two lines, but seldom. */
  private Decision subrequests(Lane lane) {
    LaneCounts log = evidence.ofLog(lane);
    Share checked = log.share(Sign.PRECEDES_ANSWER, Sign.ANSWER);
    if (!log.share(Sign.PRECEDES_ANSWER, Sign.BODILESS_GET).proves(MOST)) {
      return Decision.NO;
    }
    return new Decision(
        checked.exceeds(FEW) ? SURE : LIKELY,
        checked
            + " of its log's requests follow a line with no body, which is taken for the server's"
            + " own check of access.");
  }
}
