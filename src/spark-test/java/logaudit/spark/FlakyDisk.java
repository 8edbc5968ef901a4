package logaudit.spark;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.TaskContext;

/**
 * The local disk, except that a task's first attempt fails some way into a log. Each log that is
 * opened is named on standard error, with the attempt.
 */
public final class FlakyDisk extends RawLocalFileSystem {
  private static final int GOOD_BYTES = 400_000;

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    FSDataInputStream bytes = super.open(path, bufferSize);
    TaskContext task = TaskContext.get();
    if (task == null) {
      return bytes;
    }
    System.err.println("opened " + path.getName() + " attempt " + task.attemptNumber());
    return task.attemptNumber() > 0 ? bytes : new FSDataInputStream(new Failing(bytes));
  }

  private static final class Failing extends FSInputStream {
    private final FSDataInputStream bytes;
    private int count;

    Failing(FSDataInputStream bytes) {
      this.bytes = bytes;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
      if (count > GOOD_BYTES) {
        throw new IOException("the disk failed");
      }
      int read = bytes.read(into, from, length);
      count += read;
      return read;
    }

    @Override
    public int read() throws IOException {
      return bytes.read();
    }

    @Override
    public void seek(long position) throws IOException {
      bytes.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return bytes.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      bytes.close();
    }
  }
}
