package logaudit.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import logaudit.base.Address;
import logaudit.base.Hashes;
import logaudit.base.Mergeable;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.ingest.Layout;
import logaudit.judge.Context;
import logaudit.judge.FoldWorker;
import logaudit.judge.Judged;
import logaudit.shuffle.AddressCounter;
import logaudit.shuffle.Budget;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.DistinctAddresses;
import logaudit.shuffle.KeyWorker;
import logaudit.shuffle.RecordWriter;
import logaudit.shuffle.Stage;
import logaudit.shuffle.TempFolder;
import logaudit.verdict.Verdict;

/**
 * The audit's two passes. The first tallies the requests and writes a small record of each, keyed
 * by crawler. The second reads those in time order, so no count by second has to fit in memory.
 */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class AuditPasses {
  private static final Suspects.Basis[] BASES = Suspects.Basis.values();
  private static final int VIOLATION = 1;
  private static final int CLIENT = 2;
  private static final int FLAG_BITS = 2;

  private AuditPasses() {}

  /** The first pass's summary. */
  public static final class Tallied implements Mergeable<Tallied> {
    private static final long serialVersionUID = 1;

    final Tally tally;
    long duplicates;
    boolean crowded;

    Tallied(Tally tally, long duplicates, boolean crowded) {
      this.tally = tally;
      this.duplicates = duplicates;
      this.crowded = crowded;
    }

    @Override
    public void merge(Tallied other) {
      tally.merge(other.tally);
      duplicates += other.duplicates;
      crowded |= other.crowded;
    }
  }

  public static Stage<Tallied> tally(Layout layout, Context context, Set<String> hosts) {
    return (out, budget, temp) ->
        new FoldWorker<>(layout, context) {
          private final Tally tally = new Tally(context, hosts);

          @Override
          protected void take(Judged judged) {
            if (!isReported(judged)) {
              tally.addUnreported(judged.request);
              return;
            }
            tally.add(judged);
            if (judged.crawler != null) {
              writeEvent(judged, out);
            } else if (Suspects.isSuspect(judged, context)) {
              writeSuspect(judged, out);
            }
          }

          @Override
          protected void endUrl() {
            tally.endUrl();
          }

          @Override
          public Tallied finish() {
            return new Tallied(tally, duplicates, crowded);
          }
        };
  }

  private static void writeEvent(Judged judged, RecordWriter out) {
    Request request = judged.request;
    Line line = request.line;
    int pacedSite = judged.site != null && Timeline.isPaced(judged) ? judged.site.index() : -1;
    // Spread by number, since a hash would often put two busy crawlers in one partition.
    long key = Long.rotateRight(judged.crawlerIndex, Byte.SIZE);
    out.begin(key, judged.row(), request.time, request.position, 3 * Long.BYTES);
    out.putInt(
        pacedSite << FLAG_BITS
            | (judged.ruling.verdict() == Verdict.VIOLATION ? VIOLATION : 0)
            | (line.clientUnknown ? 0 : CLIENT));
    out.putInt(line.duration);
    out.putLong(line.clientHigh);
    out.putLong(line.clientLow);
    out.end();
  }

  /** A negative subkey tells these from events. They sort by URL, so that URLs can be counted. */
  private static void writeSuspect(Judged judged, RecordWriter out) {
    Line line = judged.request.line;
    byte[] agent = line.agent.getBytes(UTF_8);
    long url = Hashes.of(judged.target(), 0, judged.target().length);
    for (Suspects.Basis basis : BASES) {
      long key =
          switch (basis) {
            case ADDRESS -> line.client;
            case AGENT -> Hashes.of(agent, 0, agent.length);
            case NOTHING -> -1;
          };
      out.begin(key, ~basis.ordinal(), url, judged.request.position, 3 * Long.BYTES + agent.length);
      out.putLong(line.clientHigh);
      out.putLong(line.clientLow);
      out.putText(agent);
      out.end();
    }
  }

  public static Stage<Timelines> inOrder(Context context, Windows windows) {
    return (out, budget, temp) -> new InOrder(context, windows, budget, temp);
  }

  private static final class InOrder extends KeyWorker<Timelines> {
    private final Context context;
    private final Windows windows;
    private final List<AddressCounter> counters = new ArrayList<>();

    InOrder(Context context, Windows windows, Budget budget, TempFolder temp) {
      super(new Timelines());
      this.context = context;
      this.windows = windows;
      while (counters.size() < 3) {
        counters.add(new DistinctAddresses(budget, temp));
      }
    }

    @Override
    protected void readKey(Cursor first) {
      if (first.subkey() >= 0) {
        readTimeline(first);
      } else {
        readSuspects(first);
      }
    }

    private void readTimeline(Cursor record) {
      int row = (int) record.subkey();
      Timeline timeline = new Timeline(context, windows, row, counters);
      do {
        readEvent(record, timeline);
      } while (nextOfKey());
      result.byRow.put(row, timeline.finish());
    }

    private static void readEvent(Cursor record, Timeline timeline) {
      int flags = record.readInt();
      boolean violation = (flags & VIOLATION) != 0;
      timeline.add(record.time(), violation, record.readInt());
      if ((flags & CLIENT) != 0) {
        timeline.addClient(record.readLong(), record.readLong(), violation);
      }
      if (flags >= 0) {
        timeline.addPaced(flags >> FLAG_BITS, record.time(), record.position());
      }
    }

    private void readSuspects(Cursor record) {
      Suspects.Basis basis = BASES[(int) ~record.subkey()];
      AddressCounter addresses = counters.get(0);
      long requests = 0;
      long urls = 0;
      long url = 0;
      long position = Long.MAX_VALUE;
      Address address = Address.NONE;
      String agent = "";
      do {
        urls += requests++ == 0 || record.time() != url ? 1 : 0;
        url = record.time();
        Address client = new Address(record.readLong(), record.readLong());
        addresses.add(client.high(), client.low());
        if (record.position() < position) {
          position = record.position();
          address = client;
          agent = record.readText();
        }
      } while (nextOfKey());
      result.suspects.add(
          new Suspects.Group(basis, requests, urls, addresses.drain(), agent, address, position));
    }
  }
}
