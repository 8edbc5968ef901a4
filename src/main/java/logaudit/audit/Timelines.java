package logaudit.audit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.audit.kit.Check;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.audit.result.Report;
import logaudit.audit.result.Windows;
import logaudit.base.HttpStatus;
import logaudit.base.Words;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.ingest.Settings;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.shuffle.AddressCounter;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Puts each caller's requests in time order, so that no count by second has to fit in memory. */
public final class Timelines implements Check<Timelines> {
  private static final long serialVersionUID = 1;
  private static final int VIOLATION = 1;
  private static final int CLIENT = 1 << 1;
  private static final int SERVED = 1 << 2;
  private static final int REFUSED = 1 << 3;

  final Map<Integer, Timeline.Result> byRow = new HashMap<>();

  private final transient Context context;
  private final transient List<AddressCounter> counters = new ArrayList<>();
  private transient @Nullable Windows windows;

  Timelines(Context context) {
    this.context = context;
  }

  Windows windows() {
    if (windows == null) {
      Settings settings = context.settings();
      Duration length = settings.window();
      windows =
          length == null
              ? Windows.readable(context.coverage(), settings.zone())
              : new Windows(length, settings.zone());
    }
    return windows;
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    Request request = judged.request;
    Line line = request.line;
    boolean violation = judged.ruling.verdict() == Verdict.VIOLATION;
    // Spread by number, since a hash would often put two busy crawlers in one partition.
    long key = Long.rotateRight(judged.crawlerIndex, Byte.SIZE);
    RecordWriter event =
        out.begin(key, judged.row(), request.time, request.position, 4 * Long.BYTES);
    event.putInt(
        (violation ? VIOLATION : 0)
            | (judged.hidden == Judged.Hidden.NO ? CLIENT : 0)
            | (HttpStatus.isServed(line.status) ? SERVED : 0)
            | (HttpStatus.isRefused(line.status) ? REFUSED : 0));
    event.putInt(line.duration);
    if (violation) {
      event.putLong(Math.max(0, line.size));
    }
    event.putLong(line.clientHigh);
    event.putLong(line.clientLow);
    event.end();
  }

  @Override
  public void regrouped(Regrouping.Group events, Regrouping out) {
    while (counters.size() < Timeline.COUNTERS) {
      counters.add(out.addressCounter());
    }
    int row = events.subkey();
    Timeline timeline = new Timeline(windows(), counters);
    do {
      read(events.record(), timeline);
    } while (events.next());
    byRow.put(row, timeline.finish());
  }

  private static void read(Cursor event, Timeline timeline) {
    int flags = event.readInt();
    boolean violation = (flags & VIOLATION) != 0;
    timeline.add(event.time(), violation, event.readInt());
    if (violation) {
      timeline.addViolation(
          event.time(), (flags & SERVED) != 0, (flags & REFUSED) != 0, event.readLong());
    }
    if ((flags & CLIENT) != 0) {
      timeline.addClient(event.readLong(), event.readLong(), violation);
    }
  }

  @Override
  public void merge(Timelines other) {
    byRow.putAll(other.byRow);
  }

  @Override
  public void report(Results results) {
    results
        .crawlers()
        .forEach(
            entry -> {
              Report.Violations detail = entry.violationDetail();
              Report.NowRefused refused = detail == null ? null : detail.nowRefused();
              if (refused != null) {
                results.highlight(
                    refused.refused(),
                    0,
                    entry.name()
                        + " is still asking, now refused: served fell from "
                        + Words.number(refused.servedBefore())
                        + " to 0 on "
                        + Words.day(refused.since(), context.settings().zone())
                        + (refused.bytesSaved() > 0
                            ? ", which has saved " + Words.size(refused.bytesSaved()) + "."
                            : "."));
              }
            });
  }
}
