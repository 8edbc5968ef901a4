package logaudit.log.io;

import java.util.Arrays;

/** Cuts a stream into batches that end where a line ends. */
public final class ChunkCutter {
  private final LogText stream;
  private final int batchBytes;
  private byte[] carried = {};
  private boolean ended;

  public ChunkCutter(LogText stream, int batchBytes) {
    this.stream = stream;
    this.batchBytes = batchBytes;
  }

  /** False at the end of the stream. */
  public boolean fill(Chunk batch) {
    if (ended) {
      return false;
    }
    batch.reserve(carried.length);
    System.arraycopy(carried, 0, batch.bytes, 0, carried.length);
    batch.length = carried.length;
    batch.firstDropped = false;
    while (true) {
      int before = batch.length;
      // Reading at least as much again keeps a long line linear when batches are small.
      int wanted = Math.max(batchBytes, Math.min(before, Chunk.MAX_LINE_LENGTH / 4));
      batch.reserve(before + wanted);
      batch.length += stream.fill(batch.bytes, before, wanted);
      ended = batch.length < before + wanted;
      if (batch.firstDropped) {
        discard(batch, Bytes.find(batch.bytes, 0, batch.length, '\n'));
      }
      if (ended) {
        if (batch.firstDropped && batch.length == 0) {
          batch.bytes[batch.length++] = '\n';
        }
        return batch.length > 0;
      }
      int last = Bytes.findLast(batch.bytes, before, batch.length, '\n');
      if (last >= before) {
        carried = Arrays.copyOfRange(batch.bytes, last + 1, batch.length);
        batch.length = last + 1;
        return true;
      }
      // One NUL stays, so that a last line of nothing else is still counted.
      discard(batch, Math.max(0, batch.skipNuls(0, batch.length) - 1));
      if (batch.length > Chunk.MAX_LINE_LENGTH + 1) {
        batch.firstDropped = true;
        batch.length = 0;
      }
    }
  }

  private static void discard(Chunk batch, int count) {
    batch.length -= count;
    System.arraycopy(batch.bytes, count, batch.bytes, 0, batch.length);
  }
}
