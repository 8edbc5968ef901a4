package logaudit.dedup;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogLine.Protocol;
import logaudit.log.line.LogReader.Tier;

/**
 * Lines that look alike enough to come from one server layer: the same log and the same shape.
 *
 * @param rank 0 for the outermost lane
 * @param shape see {@link #shapeOf}
 */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public record Lane(int rank, int log, String logName, Tier tier, int shape, long lines, Role role)
    implements Serializable {

  public static final int SHAPES = 256;
  static final Lane NONE = new Lane(0, 0, "", Tier.SERVER, 0, 0, Role.OUTER);

  private static final Protocol[] PROTOCOLS = Protocol.values();
  private static final String[] PROTOCOL_NAMES = {"", "HTTP/1.0", "HTTP/1.1", "HTTP/2", "HTTP/3"};
  private static final int PROTOCOL = 7;
  private static final int HOST = 8;
  private static final int ABSOLUTE = 16;
  private static final int FORWARDED = 32;
  private static final int PROXIED = 64;
  private static final int MARKED = 128;

  /**
   * What was learnt about a lane.
   *
   * @param inner its lines may be copies of an outer lane's
   * @param shared two layers write it, so its lines may be copies of each other
   * @param masked it shows a CDN's address or the origin's name in place of the client's request
   * @param sharesIds its request ids also appear in another lane
   * @param tentative too few lines were seen to be sure that it is inner
   * @param copiesLanes the ranks of the outer lanes that it is seen to copy
   */
  public record Role(
      boolean inner,
      boolean shared,
      boolean masked,
      boolean sharesIds,
      boolean tentative,
      Set<Integer> copiesLanes)
      implements Serializable {
    static final Role OUTER = new Role(false, false, false, false, false, Set.of());
  }

  /** Everything about a line that hints at its layer, as a number below {@link #SHAPES}. */
  public static int shapeOf(LogLine line) {
    return line.protocol.ordinal()
        | (line.host.isEmpty() ? 0 : HOST)
        | (line.absoluteTarget ? ABSOLUTE : 0)
        | (forwardsForAnother(line) ? FORWARDED : 0)
        | (line.peerIsProxy ? PROXIED : 0)
        | (line.mark == LogLine.Mark.INNER ? MARKED : 0);
  }

  // A server that restores the real address logs it twice.
  private static boolean forwardsForAnother(LogLine line) {
    return (line.forwardedHigh | line.forwardedLow) != 0
        && (line.forwardedHigh != line.clientHigh || line.forwardedLow != line.clientLow);
  }

  public boolean hasHost() {
    return (shape & HOST) != 0;
  }

  public boolean hasFullUrls() {
    return (shape & ABSOLUTE) != 0;
  }

  boolean isForwarded() {
    return (shape & FORWARDED) != 0;
  }

  /** Equal for the lanes of one layer, whose sizes can be compared. */
  public long layer() {
    return 2 * writer() + (role.inner ? 1 : 0);
  }

  /** Two backends behind one proxy both look inner, yet neither copies the other. */
  boolean isSiblingOf(Lane outer) {
    return log != outer.log
        && protocol() == Protocol.HTTP_1_0
        && outer.protocol() == Protocol.HTTP_1_0
        && depth() == outer.depth()
        && !role.copiesLanes.contains(outer.rank);
  }

  public Protocol protocol() {
    return PROTOCOLS[shape & PROTOCOL];
  }

  /** The server that writes the lane: one server speaks several protocols. */
  long writer() {
    return (long) log * SHAPES + (shape & ~PROTOCOL);
  }

  /** Grows with each sign that the writer stands behind another server. */
  public int depth() {
    int behind = shape & (MARKED | PROXIED);
    return behind << 2 | tier.ordinal() << 6 | (shape & (FORWARDED | ABSOLUTE));
  }

  boolean is(Lane other) {
    return rank == other.rank;
  }

  boolean isMarkedInner() {
    return (shape & MARKED) != 0;
  }

  boolean isProxied() {
    return (shape & PROXIED) != 0;
  }

  /** Clients may reach its writer directly. */
  boolean facesClients() {
    return (shape & (MARKED | PROXIED | ABSOLUTE)) == 0;
  }

  Lane with(int newRank, Role newRole) {
    return new Lane(newRank, log, logName, tier, shape, lines, newRole);
  }

  /** "apache.log: HTTP/1.0, from a proxy". */
  public String describe() {
    List<String> signs = new ArrayList<>();
    signs.add(protocol() == Protocol.UNKNOWN ? "all" : PROTOCOL_NAMES[shape & PROTOCOL]);
    if (isMarkedInner()) {
      signs.add("marked as an inner hop");
    }
    if ((shape & (PROXIED | FORWARDED)) != 0) {
      signs.add("from a proxy");
    }
    if ((shape & ABSOLUTE) != 0) {
      signs.add("with full URLs");
    }
    return logName + " (" + String.join(", ", signs) + ")";
  }
}
