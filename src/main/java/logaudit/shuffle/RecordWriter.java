package logaudit.shuffle;

import java.util.Arrays;

/** Gathers one thread's records into blocks, a partition to a block. See {@link Cursor}. */
public final class RecordWriter {
  /** Takes blocks of whole records. The bytes are valid only during the call. */
  public interface Sink {
    void block(int partition, byte[] bytes, int length);
  }

  private static final int FIRST_BLOCK = 256;

  private final Sink sink;
  private final int blockBytes;
  private final byte[][] blocks = new byte[Cursor.PARTITIONS][0];
  private final int[] lengths = new int[Cursor.PARTITIONS];
  private byte[] bytes = {};
  private int partition;
  private int at;

  public RecordWriter(Sink sink, int blockBytes) {
    this.sink = sink;
    this.blockBytes = blockBytes;
  }

  /** Starts a record whose payload will be at most this long. */
  public void begin(long key, long subkey, long time, long position, int payload) {
    partition = Cursor.partitionOf(key);
    if (lengths[partition] + Cursor.HEADER + payload > blocks[partition].length) {
      makeRoom(Cursor.HEADER + payload);
    }
    bytes = blocks[partition];
    at = lengths[partition] + Integer.BYTES;
    putLong(key);
    putLong(subkey);
    putLong(time);
    putLong(position);
  }

  public void putInt(int value) {
    Cursor.INT.set(bytes, at, value);
    at += Integer.BYTES;
  }

  public void putLong(long value) {
    Cursor.LONG.set(bytes, at, value);
    at += Long.BYTES;
  }

  public void putBytes(byte[] source, int from, int to) {
    System.arraycopy(source, from, bytes, at, to - from);
    at += to - from;
  }

  public void putText(byte[] source, int from, int to) {
    putInt(to - from);
    putBytes(source, from, to);
  }

  public void putText(byte[] text) {
    putText(text, 0, text.length);
  }

  public void end() {
    Cursor.INT.set(bytes, lengths[partition], at - lengths[partition]);
    lengths[partition] = at;
    if (bytes.length > blockBytes) {
      // One outsize record must not leave its partition with an outsize block.
      flush(partition);
      blocks[partition] = new byte[0];
    }
  }

  /** Writes the cursor's record again, under new sort words. */
  public void copy(Cursor record, long key, long time, long position) {
    int payload = record.start + Cursor.HEADER;
    begin(key, record.subkey(), time, position, record.end() - payload);
    putBytes(record.bytes, payload, record.end());
    end();
  }

  private void makeRoom(int needed) {
    if (lengths[partition] + needed > blockBytes) {
      flush(partition);
    }
    int least = lengths[partition] + needed;
    if (least > blocks[partition].length) {
      int grown = Math.min(blockBytes, Math.max(FIRST_BLOCK, 4 * blocks[partition].length));
      blocks[partition] = Arrays.copyOf(blocks[partition], Math.max(least, grown));
    }
  }

  private void flush(int full) {
    if (lengths[full] > 0) {
      sink.block(full, blocks[full], lengths[full]);
      lengths[full] = 0;
    }
  }

  /** Hands over what is left. */
  public void flush() {
    for (int each = 0; each < Cursor.PARTITIONS; each++) {
      flush(each);
    }
  }
}
