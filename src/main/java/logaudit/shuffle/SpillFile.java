package logaudit.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** A temporary file that one thread appends to and any thread reads. */
public final class SpillFile implements AutoCloseable {
  /** The system reads and writes only memory outside the heap. */
  private static final ThreadLocal<ByteBuffer> BUFFERS =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(1 << 17).order(ByteOrder.nativeOrder()));

  private final TempFolder folder;
  private final FileChannel channel;
  private long size;

  SpillFile(TempFolder folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  public RecordBlock append(long[] words, int from, int length) {
    long offset = size;
    ByteBuffer buffer = BUFFERS.get();
    try {
      for (int done = 0; done < length; done += buffer.limit() / Long.BYTES) {
        limit(buffer, length - done)
            .asLongBuffer()
            .put(words, from + done, buffer.limit() / Long.BYTES);
        while (buffer.hasRemaining()) {
          size += channel.write(buffer, size);
        }
      }
    } catch (IOException e) {
      throw folder.failure(e);
    }
    return new Spilled(this, offset, length);
  }

  private static ByteBuffer limit(ByteBuffer buffer, int words) {
    return buffer.clear().limit(Math.min(buffer.capacity(), words * Long.BYTES));
  }

  private void read(long offset, long[] words, int from, int length) {
    ByteBuffer buffer = BUFFERS.get();
    try {
      for (int done = 0; done < length; done += buffer.limit() / Long.BYTES) {
        for (limit(buffer, length - done); buffer.hasRemaining(); ) {
          if (channel.read(buffer, offset + (long) done * Long.BYTES + buffer.position()) < 0) {
            throw new IOException("a file was cut short");
          }
        }
        buffer.flip().asLongBuffer().get(words, from + done, buffer.limit() / Long.BYTES);
      }
    } catch (IOException e) {
      throw folder.failure(e);
    }
  }

  @Override
  public void close() {
    folder.closed(this);
    try {
      channel.close();
    } catch (IOException e) {
      throw folder.failure(e);
    }
  }

  private record Spilled(SpillFile file, long offset, int length) implements RecordBlock {
    @Override
    public void copyTo(long[] target, int at) {
      file.read(offset, target, at, length);
    }
  }
}
