package logaudit.ingest;

import java.util.Objects;
import logaudit.dedup.Batch;
import logaudit.dedup.Line;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.RecordWriter;
import logaudit.shuffle.Stage;

/**
 * Brings together lines that share a request id although a layer rewrote the URL or the user agent.
 * It partitions them by id, and then files each with the outermost.
 */
final class RequestIdJoin {
  private static final long MAX_RESPONSE_MILLIS = 3_600_000;

  private RequestIdJoin() {}

  /** Keys each line that has an id by that id, and puts the outermost first. */
  static Stage<NoSummary> byId(Layout layout) {
    return (out, budget, temp) ->
        layout.forEachLine(
            (record, line) -> {
              long key = line.id != 0 ? line.id : record.key();
              int length = record.end() - record.start;
              out.begin(key, 0, line.lane.rank(), record.position(), length);
              out.putBytes(record.bytes, record.start, record.end());
              out.end();
            });
  }

  static Stage<NoSummary> byTarget(Layout layout) {
    return (out, budget, temp) -> NoSummary.forEach(new Retarget(layout.decoder(), out));
  }

  private static final class Retarget implements NoSummary.Step {
    private final LineRecord decoder;
    private final RecordWriter out;
    private final Cursor record = new Cursor();
    private Line line = new Line();
    private Line outer = new Line();
    private long outerKey;
    private long outerAgent;

    Retarget(LineRecord decoder, RecordWriter out) {
      this.decoder = decoder;
      this.out = out;
    }

    @Override
    public void take(Cursor wrapper) {
      record.moveTo(wrapper.bytes, wrapper.at);
      decoder.read(record, line);
      boolean sameId = line.id != 0 && line.id == outer.id;
      if (sameId && line.lane.log() != outer.lane.log() && isCopy()) {
        retarget();
        return;
      }
      out.copy(record, record.key(), record.time(), record.position());
      if (!sameId) {
        Line spare = outer;
        outer = line;
        line = spare;
        outerKey = record.key();
        outerAgent = record.subkey();
      }
    }

    // Between equals, such as two servers behind one balancer, a client could be repeating an id.
    private boolean isCopy() {
      long apart = Math.abs(line.start - outer.start);
      return line.lane.depth() > outer.lane.depth()
          ? apart <= MAX_RESPONSE_MILLIS
          : apart <= Batch.REACH && record.subkey() == outerAgent;
    }

    private void retarget() {
      byte[] own = line.target;
      byte[] target = own == null ? new byte[0] : Objects.requireNonNullElse(outer.target, own);
      int payload = record.start + Cursor.HEADER;
      int length = record.at - payload + target.length;
      long start = Math.abs(line.start - outer.start) <= Batch.REACH ? line.start : outer.start;
      out.begin(outerKey, outerAgent, start, record.position(), length);
      out.putBytes(record.bytes, payload, record.at);
      out.putBytes(target, 0, target.length);
      out.end();
    }
  }
}
