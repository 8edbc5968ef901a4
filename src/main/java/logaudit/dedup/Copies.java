package logaudit.dedup;

import java.util.function.BiPredicate;
import logaudit.base.Hashes;
import logaudit.dedup.Line.Role;

/** Turns one inner lane's lines into copies of the attempts that outer lanes show. */
final class Copies {
  private enum Join implements Pairing.Rule {
    COPY,
    /** A backend failed, and the client got another backend's answer. */
    FAILED_BACKEND,
    /** The lanes may or may not be layers, and the estimate takes them not to be. */
    POSSIBLE_COPY,
    /** Both lines are in one lane, which two layers write. */
    TWIN;

    @Override
    public boolean test(Line outer, Line inner) {
      Certainty copying = inner.lane.copying(outer.lane);
      boolean allowed =
          switch (this) {
            case COPY -> copying.merges();
            case FAILED_BACKEND -> copying.merges() && inner.failedInBackend();
            case POSSIBLE_COPY -> copying == Certainty.POSSIBLE;
            case TWIN -> true;
          };
      return allowed && (Likeness.sameId(outer, inner) || Likeness.compatible(outer, inner));
    }

    @Override
    public void join(Line outer, Line inner) {
      if (this == POSSIBLE_COPY) {
        standAlone(inner);
        inner.mayBeCopy = true;
      } else {
        outer.absorb(inner, this == FAILED_BACKEND ? Role.FAILED_ATTEMPT : Role.COPY);
        inner.mayBeSeparate =
            inner.lane.copying(outer.lane) == Certainty.LIKELY && !Likeness.sameId(outer, inner);
      }
    }
  }

  private final MatchQueues waiting;
  private final Pairing pairing;
  private final LineList open;
  private Lane lastOuter = Lane.NONE;
  private Lane lastInner = Lane.NONE;
  private Certainty plainCopying = Certainty.APART;

  Copies(MatchQueues waiting) {
    this.waiting = waiting;
    pairing = new Pairing(waiting);
    open = pairing.open;
  }

  /** Makes a line that copies no other an attempt, with the doubts that its lane casts on it. */
  static void standAlone(Line line) {
    line.role = Role.ATTEMPT;
    LaneRole.Leftovers leftovers = line.lane.role().leftovers();
    line.mayBeCopy |= leftovers.mayBeCopies().contains(line.start);
    line.urlInDoubt = leftovers.mayBeRewritten().contains(line.start);
  }

  /** Most batches behind a proxy are one line and its copy. {@link #resolve} would do the same. */
  @SuppressWarnings("ReferenceEquality") // A pass has one instance of each lane.
  boolean settlePlainPair(Line outer, Line inner) {
    if (outer.lane != lastOuter || inner.lane != lastInner) {
      lastOuter = outer.lane;
      lastInner = inner.lane;
      plainCopying = plainCopying(outer.lane, inner.lane);
    }
    boolean sameId = Likeness.sameId(outer, inner);
    boolean plain =
        plainCopying.merges()
            && outer.client == inner.client
            && !inner.clientUnknown
            && outer.status == inner.status
            && !RepeatedEntries.mayBeOne(outer)
            && !RepeatedEntries.mayBeOne(inner)
            && outer.method.equals(inner.method)
            && (sameId || Likeness.compatible(outer, inner));
    if (plain) {
      outer.reset();
      inner.reset();
      standAlone(outer);
      outer.absorb(inner, Role.COPY);
      inner.mayBeSeparate = plainCopying == Certainty.LIKELY && !sameId;
    }
    return plain;
  }

  private static Certainty plainCopying(Lane outer, Lane inner) {
    boolean plain =
        outer.shape() != inner.shape()
            && !outer.role().links().any()
            && !outer.role().subrequests().merges()
            && !inner.role().subrequests().merges();
    return plain ? inner.copying(outer) : Certainty.APART;
  }

  /** Every open line of the lane ends as a copy or as an attempt. */
  void resolve(Batch batch, Lane lane) {
    pairing.load(batch, lane);
    boolean outerLinesNear = pairing.outer.size > 0;
    if (lane.role().sharesIds()) {
      pairing.byId(Join.COPY);
    }
    pairing.oneToOne(false, Join.COPY);
    if (open.size > 0) {
      resolveLeftovers(lane.role().links());
    }
    for (int at = 0; at < open.size; at++) {
      Line line = open.lines[at];
      standAlone(line);
      // It shows only a proxy's address, so it could belong to any client that asked for this URL.
      line.mayBeCopy |= outerLinesNear && line.clientUnknown && lane.role().inner();
    }
  }

  private void resolveLeftovers(LaneRole.Links links) {
    if (anyOpenFailed()) {
      pairing.manyToOne(Join.FAILED_BACKEND);
    }
    if (links.anyOnlyPossible()) {
      pairing.oneToOne(false, Join.POSSIBLE_COPY);
    }
    if (open.size > 1 && links.twins().merges()) {
      pairWithinLane(links.twins() == Certainty.SURE ? Batch.REACH : Batch.AT_ONCE);
    } else if (open.size > 1 && links.twins() == Certainty.POSSIBLE) {
      pair(Likeness::compatible, Batch.REACH, Certainty.POSSIBLE);
    }
  }

  private boolean anyOpenFailed() {
    for (int at = 0; at < open.size; at++) {
      if (open.lines[at].failedInBackend()) {
        return true;
      }
    }
    return false;
  }

  /** Two layers write this lane. They seldom agree on the size, while a repeat does. */
  private void pairWithinLane(long reachOfEquals) {
    BiPredicate<Line, Line> inAnotherSize =
        (one, other) -> one.size != other.size && Likeness.compatible(one, other);
    pair(Likeness::sameId, Batch.NEAR, Certainty.SURE);
    pair(inAnotherSize, Batch.NEAR, Certainty.SURE);
    pair(inAnotherSize, Batch.REACH, Certainty.LIKELY);
    pair(Likeness::compatible, Batch.AT_ONCE, Certainty.LIKELY);
    pair(Likeness::compatible, reachOfEquals, Certainty.LIKELY);
    // Only an outer layer logs a HEAD for the other's GET, or an answer that it lost.
    pairing.outer.clear();
    for (int at = 0; at < open.size; at++) {
      Line line = open.lines[at];
      if (Likeness.HEAD_FILLED_BY_GET.suitsOuter(line) || Likeness.ANSWER_LOST.suitsOuter(line)) {
        standAlone(line);
        pairing.outer.add(line);
      }
    }
    open.keep(Role.OPEN);
    pairing.oneToOne(false, Join.TWIN);
    pair(Likeness::compatible, Batch.REACH, Certainty.POSSIBLE);
  }

  private void pair(BiPredicate<Line, Line> alike, long reach, Certainty certainty) {
    waiting.reset(open.size);
    for (int at = 0; at < open.size; at++) {
      Line line = open.lines[at];
      if (line.clientUnknown && line.id == 0) {
        continue;
      }
      long key = Hashes.of(line.client, Likeness.SAME.key(line));
      Line twin = waiting.take(key, line.start - reach, line.start, line, alike);
      if (twin == null) {
        waiting.add(key, line);
      } else if (certainty == Certainty.POSSIBLE) {
        line.mayBeCopy = true;
      } else {
        // The outer layer finishes, and so writes, last.
        Line outer = twin.position > line.position ? twin : line;
        Line inner = twin.position > line.position ? line : twin;
        standAlone(outer);
        outer.absorb(inner, Role.COPY);
        inner.mayBeSeparate = certainty == Certainty.LIKELY;
      }
    }
    open.keep(Role.OPEN);
  }
}
