package logaudit.log.io;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import logaudit.base.UserError;
import org.apache.commons.compress.utils.BoundedArchiveInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One temporary file that holds archives' members, compressed, so that threads can read them in any
 * order. It loses its name as it is opened, and so goes with the process, however that ends.
 */
public final class MemberSpool implements AutoCloseable {
  private static final int FASTEST = 1;

  /** One member's place, and its size before the spool compressed it. */
  public record Part(FileChannel file, long from, long to, long size) {
    public InputStream open() throws IOException {
      return new ZstdInputStream(
          new BoundedArchiveInputStream(from, to - from) {
            @Override
            protected int read(long position, ByteBuffer into) throws IOException {
              return file.read(into, position);
            }
          });
    }
  }

  private final Path folder;
  private @Nullable FileChannel file;

  public MemberSpool(Path folder) {
    this.folder = folder;
  }

  /** Copies a stream, whose own failures must be unchecked, to its end. */
  Part add(InputStream bytes) {
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile(folder, "logaudit-", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      long from = file.position();
      long size;
      try (OutputStream out =
          new ZstdOutputStream(
              CloseShieldOutputStream.wrap(Channels.newOutputStream(file)), FASTEST)) {
        size = bytes.transferTo(out);
      }
      return new Part(file, from, file.position(), size);
    } catch (IOException e) {
      throw UserError.cannot("write", "a temporary file in " + folder, e);
    }
  }

  /** True after {@link #close}, and after a thread was interrupted as it read. */
  public boolean isClosed() {
    return file != null && !file.isOpen();
  }

  /** Frees the disk before the process ends. */
  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }
}
