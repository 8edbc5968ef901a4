package logaudit.dedup;

import logaudit.base.Hashes;

/** The ways in which an inner layer's line can be a copy of an outer one's, likeliest first. */
public enum Likeness {
  SAME,
  /** A cache answered HEAD by fetching the whole page. */
  HEAD_FILLED_BY_GET,
  /** The outer layer never saw the inner one's answer, so their statuses need not agree. */
  ANSWER_LOST,
  /** The inner layer logs no status, or the outer one hung up on it. */
  INNER_SILENT;

  static final Likeness[] ALL = values();

  boolean suitsOuter(Line line) {
    return switch (this) {
      case HEAD_FILLED_BY_GET -> line.method.equals(Line.HEAD);
      case ANSWER_LOST -> lostAnswer(line.status);
      case SAME, INNER_SILENT -> true;
    };
  }

  boolean suitsInner(Line line) {
    return switch (this) {
      case HEAD_FILLED_BY_GET -> line.method.equals(Line.GET);
      case INNER_SILENT -> line.status == 0 || line.status == 499;
      // A refused protocol is answered at once, so no outer layer gives up waiting for it.
      case ANSWER_LOST -> line.status != 426 && line.status != 505;
      case SAME -> true;
    };
  }

  /** Equal for two lines that are alike in this way. */
  public long key(Line line) {
    return switch (this) {
      case SAME -> Hashes.of(line.method.hashCode(), answer(line.status));
      case HEAD_FILLED_BY_GET -> answer(line.status);
      case ANSWER_LOST, INNER_SILENT -> line.method.hashCode();
    };
  }

  public static boolean any(Line outer, Line inner) {
    for (Likeness likeness : ALL) {
      if (likeness.suitsOuter(outer)
          && likeness.suitsInner(inner)
          && likeness.key(outer) == likeness.key(inner)) {
        return true;
      }
    }
    return false;
  }

  public static boolean sameClient(Line outer, Line inner) {
    return inner.client == outer.client || inner.clientUnknown || inner.forwarded == outer.client;
  }

  /** Nothing in the two lines rules out that they are one request. */
  public static boolean compatible(Line outer, Line inner) {
    return (inner.lane.role().masked() || hostsAgree(outer, inner)) && !idsDiffer(outer, inner);
  }

  /** A layer may log no host, or its own internal name. */
  public static boolean hostsAgree(Line outer, Line inner) {
    return outer.host.isEmpty() || namesAgree(outer, inner);
  }

  private static boolean namesAgree(Line outer, Line inner) {
    if (inner.host.isEmpty() || outer.host.equals(inner.host)) {
      return true;
    }
    boolean outerNamed = Request.isSiteName(outer.host);
    boolean innerNamed = Request.isSiteName(inner.host);
    return outerNamed != innerNamed || (!innerNamed && inner.lane.isProxied());
  }

  public static boolean sameId(Line one, Line other) {
    return one.id != 0 && one.id == other.id;
  }

  /** Where ids are passed from layer to layer, or come from one server, they decide. */
  public static boolean idsDiffer(Line outer, Line inner) {
    return outer.id != 0
        && inner.id != 0
        && outer.id != inner.id
        && (outer.lane.is(inner.lane)
            || (outer.lane.role().sharesIds() && inner.lane.role().sharesIds()));
  }

  // An outer layer makes a 206 or a 304 out of the inner layer's 200.
  private static int answer(int status) {
    return status == 206 || status == 304 ? 200 : status;
  }

  // The client left (nginx's 499, ALB's 460), the gateway gave up, or no status is logged.
  private static boolean lostAnswer(int status) {
    return switch (status) {
      case 0, 460, 499, 502, 504, 524 -> true;
      default -> false;
    };
  }
}
