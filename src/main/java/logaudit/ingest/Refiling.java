package logaudit.ingest;

import java.util.Objects;
import logaudit.dedup.Line;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;

/**
 * Sorts line records by something other than their URL, and files them back, some under another.
 */
final class Refiling {
  private Refiling() {}

  /** Writes the whole record as the payload of one with other sort words. */
  static void wrap(Cursor record, long key, long order, RecordWriter out) {
    out.begin(key, 0, order, record.position(), record.end() - record.start);
    out.putBytes(record.bytes, record.start, record.end());
    out.end();
  }

  static void unchanged(Cursor record, RecordWriter out) {
    out.copy(record, record.key(), record.time(), record.position());
  }

  /** Files an inner line with an outer one. The record must have just been decoded into it. */
  static void under(
      Line outer, long agent, long start, Cursor record, Line inner, RecordWriter out) {
    byte[] own = inner.target;
    byte[] target = own == null ? new byte[0] : Objects.requireNonNullElse(outer.target, own);
    int payload = record.start + Cursor.HEADER;
    out.begin(outer.url, agent, start, record.position(), record.at - payload + target.length);
    out.putBytes(record.bytes, payload, record.at);
    out.putBytes(target, 0, target.length);
    out.end();
  }
}
