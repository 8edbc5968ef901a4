package logaudit.dedup;

import logaudit.base.Hashes;
import logaudit.dedup.Line.Role;

/** Folds a server's own check of access, logged without a body, into the request that it guards. */
final class Subrequests {
  private final MatchQueues waiting;

  Subrequests(MatchQueues waiting) {
    this.waiting = waiting;
  }

  void fold(Batch batch) {
    fold(batch, false);
    // The answer to a HEAD has no body either, so what is left pairs up in order.
    fold(batch, true);
  }

  private void fold(Batch batch, boolean bodilessAnswers) {
    waiting.reset(batch.size);
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      Certainty certainty = line.lane.role().subrequests();
      if (line.role != Role.OPEN || line.nextSource != null || !certainty.merges()) {
        continue;
      }
      long key = Hashes.of(line.client, Hashes.of(line.lane.shape(), line.method.hashCode()));
      Line check =
          line.mayBeSubrequest() == bodilessAnswers
              ? waiting.take(key, line.start - Batch.REACH, line.start, line, Subrequests::fits)
              : null;
      if (check != null) {
        line.absorb(check, Role.COPY);
        check.mayBeSeparate = bodilessAnswers || certainty == Certainty.LIKELY;
      } else if (line.mayBeSubrequest()) {
        waiting.add(key, line);
      }
    }
  }

  private static boolean fits(Line check, Line request) {
    // Of a 200 and a 204 that are both bodiless, the 204 is the check.
    return check.host.equals(request.host) && (request.status != 204 || check.status == 204);
  }
}
