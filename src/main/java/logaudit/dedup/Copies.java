package logaudit.dedup;

import java.util.function.BiPredicate;
import logaudit.base.Hashes;
import logaudit.dedup.Line.Role;

/** Turns one inner lane's lines into copies of the attempts that outer lanes show. */
final class Copies {
  /** Most copies lie this close, in milliseconds; they choose their partners first. */
  static final long NEAR = 2_999;

  private static final long ONE_SECOND = 1_000;

  /** How an inner line names the client. */
  private enum Client {
    PEER,
    FORWARDED,
    ANY;

    static final Client[] ALL = values();

    boolean suits(Line inner) {
      return switch (this) {
        case PEER -> !inner.clientUnknown;
        case FORWARDED -> inner.forwarded != 0;
        case ANY -> inner.clientUnknown || inner.lane.role().masked();
      };
    }

    long ofInner(Line line) {
      return this == FORWARDED ? line.forwarded : ofOuter(line);
    }

    long ofOuter(Line line) {
      return this == ANY ? 0 : line.client;
    }
  }

  private final MatchQueues waiting;
  private final LineList attempts = new LineList();
  private final LineList open = new LineList();

  Copies(MatchQueues waiting) {
    this.waiting = waiting;
  }

  /** Every open line of the lane ends as a copy or as an attempt. */
  void resolve(Batch batch, Lane lane) {
    attempts.clear();
    open.clear();
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      if (line.role == Role.ATTEMPT && line.lastCopyFrom != lane.rank()) {
        attempts.add(line);
      } else if (line.role == Role.OPEN && line.lane.is(lane)) {
        open.add(line);
      }
    }
    boolean hadOuter = attempts.size > 0;
    attach();
    if (lane.role().shared() && open.size > 1) {
      pairWithinLane();
    } else if (lane.facesClients() && open.size > 1) {
      // A client that speaks the inner protocol itself leaves both layers' lines here.
      pair(Copies::fits, 2 * NEAR, Certainty.POSSIBLE);
    }
    for (int at = 0; at < open.size; at++) {
      Line line = open.lines[at];
      line.role = Role.ATTEMPT;
      // Nobody claimed it, though a client that it may belong to was near.
      line.mayBeCopy |= hadOuter && line.clientUnknown;
    }
  }

  private void attach() {
    for (int who = 0; who < Client.ALL.length && open.size > 0; who++) {
      attach(Client.ALL[who], Likeness.SAME, NEAR);
      for (int how = 0; how < Likeness.ALL.length && open.size > 0; how++) {
        attach(Client.ALL[who], Likeness.ALL[how], Batch.REACH);
      }
    }
  }

  private void attach(Client client, Likeness likeness, long reach) {
    boolean filled = false;
    for (int at = 0; at < open.size && attempts.size > 0; at++) {
      Line line = open.lines[at];
      if (!client.suits(line) || !likeness.suitsInner(line)) {
        continue;
      }
      if (!filled) {
        fill(client, likeness);
        filled = true;
      }
      long key = Hashes.of(client.ofInner(line), likeness.key(line));
      Line attempt = waiting.take(key, line.start - reach, line.start + reach, line, Copies::fits);
      if (attempt != null) {
        attempt.absorb(line, Role.COPY);
        attempt.lastCopyFrom = line.lane.rank();
        line.mayBeSeparate = line.lane.role().tentative();
      }
    }
    if (filled) {
      open.keep(Role.OPEN);
    }
  }

  private static boolean fits(Line outer, Line inner) {
    return (inner.lane.role().masked() || Likeness.hostsAgree(outer, inner))
        && !Likeness.idsDiffer(outer, inner)
        && !inner.lane.isSiblingOf(outer.lane);
  }

  private void fill(Client client, Likeness likeness) {
    Lane lane = open.lines[0].lane;
    waiting.reset(attempts.size);
    for (int at = 0; at < attempts.size; at++) {
      Line attempt = attempts.lines[at];
      if (attempt.lastCopyFrom != lane.rank() && likeness.suitsOuter(attempt)) {
        waiting.add(Hashes.of(client.ofOuter(attempt), likeness.key(attempt)), attempt);
      }
    }
  }

  /** Two layers write this lane. They seldom agree on the size, while a repeat does. */
  private void pairWithinLane() {
    BiPredicate<Line, Line> inAnotherSize =
        (one, other) -> one.size != other.size && fits(one, other);
    pair(inAnotherSize, NEAR, Certainty.SURE);
    pair(inAnotherSize, Batch.REACH, Certainty.LIKELY);
    pair(Copies::fits, ONE_SECOND, Certainty.LIKELY);
    attempts.clear();
    for (int at = 0; at < open.size; at++) {
      Line line = open.lines[at];
      if (Likeness.HEAD_FILLED_BY_GET.suitsOuter(line) || Likeness.ANSWER_LOST.suitsOuter(line)) {
        line.role = Role.ATTEMPT;
        attempts.add(line);
      }
    }
    open.keep(Role.OPEN);
    attach();
    pair(Copies::fits, Batch.REACH, Certainty.POSSIBLE);
  }

  private void pair(BiPredicate<Line, Line> alike, long reach, Certainty certainty) {
    waiting.reset(open.size);
    for (int at = 0; at < open.size; at++) {
      Line line = open.lines[at];
      if (line.clientUnknown) {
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
        outer.role = Role.ATTEMPT;
        outer.absorb(inner, Role.COPY);
        inner.mayBeSeparate = certainty == Certainty.LIKELY;
      }
    }
    open.keep(Role.OPEN);
  }
}
