package logaudit.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Standard output, where a reader that leaves early, as head does, is no error. A report then runs
 * on, so that --fail-on still sets the exit status; a long list is stopped.
 */
final class StandardOutput extends OutputStream {
  private static final int MAX_DISCARDED = 1 << 20;
  private static final int FILE_TYPE = 0170000;
  private static final int PIPE = 0010000;
  private static final int SOCKET = 0140000;

  /** Ends a run whose output nobody reads. */
  static final class ReaderLeft extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private long discarded;

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (IOException e) {
      if (!isPipe()) {
        throw e;
      }
      discarded += length;
      if (discarded > MAX_DISCARDED) {
        throw new ReaderLeft();
      }
    }
  }

  // Java gives no error number, and the system's message depends on the locale.
  private static boolean isPipe() throws IOException {
    int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
    return type == PIPE || type == SOCKET;
  }
}
