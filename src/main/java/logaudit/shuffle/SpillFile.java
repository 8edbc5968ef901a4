package logaudit.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A temporary file that one thread appends to and any thread reads. */
final class SpillFile implements AutoCloseable {
  private final TempFolder folder;
  private final FileChannel channel;
  private long size;

  SpillFile(TempFolder folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  RecordBlock append(byte[] bytes, int length) {
    long offset = size;
    ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
    try {
      while (buffer.hasRemaining()) {
        size += channel.write(buffer, size);
      }
    } catch (IOException e) {
      throw folder.failure(e);
    }
    return new Spilled(this, offset, length);
  }

  private void read(long offset, ByteBuffer buffer) {
    try {
      for (long at = offset; buffer.hasRemaining(); ) {
        int read = channel.read(buffer, at);
        if (read < 0) {
          throw new IOException("a file was cut short");
        }
        at += read;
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
    public void copyTo(byte[] target, int at) {
      file.read(offset, ByteBuffer.wrap(target, at, length));
    }
  }
}
