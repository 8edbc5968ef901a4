package logaudit.engine;

import java.util.Objects;
import logaudit.dedup.Batch;
import logaudit.dedup.Line;

/**
 * Brings together lines that share a request id although a layer rewrote the URL. It partitions
 * them by id, and then gives each the target of the outermost.
 */
final class Linking {
  private Linking() {}

  /** Keys each line that has an id by that id, and puts the outermost first. */
  static Stage<Nothing> byId(Layout layout) {
    return (out, budget, temp) -> {
      LineRecord decoder = layout.decoder();
      Line line = new Line();
      return Nothing.forEach(
          record -> {
            decoder.read(record, line);
            long key = line.id != 0 ? line.id : record.key();
            int length = record.end() - record.start;
            out.begin(key, record.subkey(), line.lane.rank(), record.position(), length);
            out.putBytes(record.bytes, record.start, record.end());
            out.end();
          });
    };
  }

  static Stage<Nothing> byTarget(Layout layout) {
    return (out, budget, temp) -> Nothing.forEach(new Retarget(layout.decoder(), out));
  }

  private static final class Retarget implements Nothing.Step {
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
      boolean sameId = line.id != 0 && line.id == outer.id && record.subkey() == outerAgent;
      if (sameId
          && line.lane.log() != outer.lane.log()
          && Math.abs(line.start - outer.start) <= Batch.REACH) {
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

    private void retarget() {
      byte[] own = line.target;
      byte[] target = own == null ? new byte[0] : Objects.requireNonNullElse(outer.target, own);
      int payload = record.start + Cursor.HEADER;
      int length = record.at - payload + target.length;
      out.begin(outerKey, record.subkey(), record.time(), record.position(), length);
      out.putBytes(record.bytes, payload, record.at);
      out.putBytes(target, 0, target.length);
      out.end();
    }
  }
}
