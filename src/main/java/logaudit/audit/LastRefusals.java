package logaudit.audit;

import java.io.Serializable;
import logaudit.audit.result.Report;
import logaudit.base.Answers;
import logaudit.base.Hashes;
import logaudit.base.HttpStatus;
import logaudit.base.Times;
import logaudit.judge.Judged;
import logaudit.query.PerRow;
import logaudit.query.Regrouping;
import logaudit.query.Sum;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyGroup;
import logaudit.shuffle.RecordWriter;
import org.jspecify.annotations.Nullable;

/** Finds the refusals that followed a caller's last served violation. */
final class LastRefusals {
  private static final int SERVED = 1;
  private static final int REFUSED = 2;

  private final Regrouping byRow;
  private final PerRow<Sum> served = new PerRow<>(Sum::new);

  /** The violations from the first of those refusals on. */
  record Since(int row, long lastServed, long firstRefused, Answers answers)
      implements Serializable {
    /** Given all the caller's violations, and how many of them were served and refused. */
    Report.@Nullable NowRefused nowRefused(Sum all, long served, long refused) {
      Answers before =
          new Answers(
              all.requests - answers.asked(),
              served,
              refused - answers.refused(),
              all.bytes - answers.bytes(),
              lastServed - all.first);
      return answers.nowRefused(before)
          ? new Report.NowRefused(
              Times.second(firstRefused), served, answers.refused(), answers.bytesSaved(before))
          : null;
    }
  }

  LastRefusals(Regrouping byRow) {
    this.byRow = byRow;
  }

  /** One that is older than a served one cannot matter, which spares sorting nearly all. */
  void add(Judged violation) {
    long time = violation.request.time;
    Sum known = served.of(violation.row());
    if (time >= known.last) {
      if (violation.served) {
        known.add(violation);
      }
      int tag =
          violation.served
              ? SERVED
              : HttpStatus.isRefused(violation.request.line.status) ? REFUSED : 0;
      RecordWriter out =
          byRow.begin(Hashes.of(0, violation.row()), tag, time, violation.request.position, 2);
      out.putLong(violation.row());
      out.putLong(violation.bytes);
      out.end();
    }
  }

  /** Null if none was served, or none refused after it. */
  static @Nullable Since follow(KeyGroup violations) {
    Cursor record = violations.record;
    int row = (int) record.peek(0);
    long lastServed = Long.MIN_VALUE;
    long lastRefused = 0;
    long refused = 0;
    Sum since = new Sum();
    do {
      if (record.tag() == SERVED) {
        lastServed = record.time();
        refused = 0;
        since = new Sum();
      } else if (record.tag() == REFUSED) {
        lastRefused = record.time();
        refused++;
      }
      if (refused > 0) {
        since.add(record.time(), record.peek(1));
      }
    } while (violations.next());
    return lastServed == Long.MIN_VALUE || refused == 0
        ? null
        : new Since(
            row,
            lastServed,
            since.first,
            new Answers(since.requests, 0, refused, since.bytes, lastRefused - lastServed));
  }
}
