package logaudit.spark;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.LongStream;
import logaudit.base.Bytes;
import logaudit.base.UserError;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Holds a task's blocks, which the engine pushes, until Spark pulls them. The excess is on disk.
 */
final class Spool implements RecordWriter.Sink, AutoCloseable {
  private static final int HELD_BYTES = 48 << 20;

  private final Path folder;
  private final DeferredFileOutputStream stored;
  private final DataOutputStream out;
  private final long[] sizes = new long[Cursor.PARTITIONS];
  private long blocks;
  private @Nullable DataInputStream in;

  Spool(Path folder) {
    this.folder = folder;
    stored =
        DeferredFileOutputStream.builder()
            .setThreshold(HELD_BYTES)
            .setDirectory(folder)
            .setPrefix("logaudit-")
            .get();
    out = new DataOutputStream(stored);
  }

  @Override
  public void block(int partition, long[] words, int from, int wordCount) {
    int length = wordCount * Long.BYTES;
    try {
      out.writeLong((long) partition << Integer.SIZE | length);
      out.write(Bytes.unpack(words, from, length));
    } catch (IOException e) {
      throw failure(e);
    }
    sizes[partition] += length;
    blocks++;
  }

  /** The bytes in each partition. */
  long[] sizes() {
    return sizes;
  }

  /** Ends the writing, and gives each block under its partition, and then {@code last}. */
  Iterator<Tuple2<Integer, Serializable>> blocksAnd(Tuple2<Integer, Serializable> last) {
    try {
      out.close();
      DataInputStream written = new DataInputStream(stored.toInputStream());
      in = written;
      return LongStream.rangeClosed(0, blocks)
          .mapToObj(at -> at < blocks ? next(written) : last)
          .iterator();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Tuple2<Integer, Serializable> next(DataInputStream written) {
    try {
      long header = written.readLong();
      byte[] bytes = new byte[(int) header];
      written.readFully(bytes);
      return new Tuple2<>((int) (header >>> Integer.SIZE), bytes);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private UserError failure(IOException cause) {
    return UserError.cannot("keep temporary files in", folder, cause);
  }

  @Override
  public void close() {
    try {
      IOUtils.close(out, in);
      if (!stored.isInMemory()) {
        Files.deleteIfExists(stored.getPath());
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
