package logaudit.audit;

import logaudit.audit.result.Windows;
import logaudit.base.Address;
import logaudit.base.Hashes;
import logaudit.base.TimeRange;
import logaudit.dedup.Line;
import logaudit.judge.Caller;
import logaudit.judge.Judged;
import logaudit.query.Regrouping;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * When and from where each caller's requests came, as records for its {@link Timeline}. A request
 * takes one word, and those of one stretch of time share a record, so there are few to sort. A
 * stretch lies within one window and one page of {@link SecondCounts}.
 */
final class Arrivals {
  private static final int SLOT_BITS = 12;
  private static final int RECORD_WORDS = 32;

  /** A request with a duration and an IPv6 address. */
  private static final int MAX_REQUEST_WORDS = 4;

  // A request's word has its IPv4 address, then its second in the page, and then these.
  private static final long VIOLATION = 1L << 62;
  private static final long CLIENT = 1L << 61;
  private static final long WIDE_CLIENT = 1L << 60;
  private static final long DURATION = 1L << 59;

  /** The tag of a record that has one request, and that request's own time. */
  private static final int EXACT = 1;

  private static final class Pending {
    final long[] words = new long[RECORD_WORDS];
    int size;
    int row;
    long start;
  }

  private final Regrouping byRow;
  private final Windows windows;
  private final long windowMillis;
  private final Pending single = new Pending();
  private final @Nullable Pending[] pending = new Pending[1 << SLOT_BITS];

  /** Each is filed under its last moment, in steps of one window's length. */
  private final @Nullable TimeRange[] recentWindows = new TimeRange[1 << 8];

  Arrivals(Regrouping byRow, Windows windows) {
    this.byRow = byRow.flushing(this::flush);
    this.windows = windows;
    windowMillis = windows.length().toMillis();
  }

  void add(Judged judged) {
    long time = judged.request.time;
    long second = time / 1000;
    if (second * 1000 != time) {
      single.row = judged.row();
      single.start = time;
      append(judged, 0, single);
      write(single, EXACT);
      return;
    }
    long inPage = second & (SecondCounts.PAGE_SECONDS - 1);
    long start = Math.max(windowAround(time).from(), time - inPage * 1000);
    Pending stretch = pendingOf(judged.row(), start);
    append(judged, inPage, stretch);
    if (stretch.size > RECORD_WORDS - MAX_REQUEST_WORDS) {
      write(stretch, 0);
    }
  }

  private TimeRange windowAround(long time) {
    int step = (int) (time / windowMillis);
    for (int at = 0; at < 2; at++) {
      TimeRange known = recentWindows[(step + at) & (recentWindows.length - 1)];
      if (known != null && known.contains(time)) {
        return known;
      }
    }
    TimeRange window = windows.around(time);
    recentWindows[(int) ((window.to() - 1) / windowMillis) & (recentWindows.length - 1)] = window;
    return window;
  }

  private Pending pendingOf(int row, long start) {
    int slot = (int) (Hashes.of(row, start) >>> -SLOT_BITS);
    Pending stretch = pending[slot];
    if (stretch == null) {
      stretch = new Pending();
      pending[slot] = stretch;
    } else if (stretch.row != row || stretch.start != start) {
      write(stretch, 0);
    }
    stretch.row = row;
    stretch.start = start;
    return stretch;
  }

  private static void append(Judged judged, long inPage, Pending into) {
    Line line = judged.request.line;
    boolean wide = !Address.isIpv4(line.clientHigh, line.clientLow);
    into.words[into.size++] =
        (line.clientLow & 0xffff_ffffL)
            | inPage << Integer.SIZE
            | (judged.ruling.verdict() == Verdict.VIOLATION ? VIOLATION : 0)
            | (judged.hidden == Judged.Hidden.NO ? CLIENT : 0)
            | (wide ? WIDE_CLIENT : 0)
            | (line.duration < 0 ? 0 : DURATION);
    if (line.duration >= 0) {
      into.words[into.size++] = line.duration;
    }
    if (wide) {
      into.words[into.size++] = line.clientHigh;
      into.words[into.size++] = line.clientLow;
    }
  }

  private void write(Pending stretch, int tag) {
    if (stretch.size > 0) {
      // Spread by number, since a hash would often put two busy crawlers in one partition.
      long group = (long) Caller.crawlerIndex(stretch.row) << 56 | stretch.row;
      RecordWriter out = byRow.begin(group, tag, stretch.start, 0, stretch.size);
      for (int at = 0; at < stretch.size; at++) {
        out.putLong(stretch.words[at]);
      }
      out.end();
      stretch.size = 0;
    }
  }

  private void flush() {
    for (Pending stretch : pending) {
      if (stretch != null) {
        write(stretch, 0);
      }
    }
  }

  static int rowOf(Cursor record) {
    return (int) record.subkey();
  }

  static void read(Cursor record, Timeline timeline, SecondCounts seconds, Pace pace) {
    timeline.advanceTo(record.time());
    seconds.advanceTo(record.time(), pace);
    while (record.hasMore()) {
      long word = record.readLong();
      boolean violation = (word & VIOLATION) != 0;
      timeline.add(violation);
      if (record.tag() == EXACT) {
        pace.add(record.time(), 1);
      } else {
        seconds.add((int) (word >>> Integer.SIZE) & (SecondCounts.PAGE_SECONDS - 1));
      }
      if ((word & DURATION) != 0) {
        pace.addResponse(record.readLong());
      }
      boolean wide = (word & WIDE_CLIENT) != 0;
      long high = wide ? record.readLong() : 0;
      long low = wide ? record.readLong() : Address.IPV4 | (word & 0xffff_ffffL);
      if ((word & CLIENT) != 0) {
        timeline.addClient(high, low, violation);
      }
    }
  }
}
