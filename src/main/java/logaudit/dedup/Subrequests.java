package logaudit.dedup;

import java.util.function.BiPredicate;
import logaudit.base.Hashes;
import logaudit.dedup.Line.Role;

/** Folds a server's own check of access, logged without a body, into the request that it guards. */
final class Subrequests {
  private final MatchQueues waiting;

  Subrequests(MatchQueues waiting) {
    this.waiting = waiting;
  }

  void fold(Batch batch) {
    fold(batch, false, Subrequests::sameHost);
    // The answer to a HEAD has no body either. A 204 is then the check; the rest pair up in order.
    fold(
        batch,
        true,
        (check, next) -> check.status == 204 && next.status != 204 && sameHost(check, next));
    fold(batch, true, Subrequests::sameHost);
  }

  private void fold(Batch batch, boolean bodilessAnswers, BiPredicate<Line, Line> fits) {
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
              ? waiting.take(key, line.start - Batch.REACH, line.start, line, fits)
              : null;
      if (check != null) {
        line.absorb(check, Role.COPY);
        check.mayBeSeparate = bodilessAnswers || certainty == Certainty.LIKELY;
      } else if (line.mayBeSubrequest()) {
        waiting.add(key, line);
      }
    }
  }

  private static boolean sameHost(Line check, Line request) {
    return check.host.equals(request.host);
  }
}
