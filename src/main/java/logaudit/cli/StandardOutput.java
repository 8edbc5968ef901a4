package logaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Standard output, where a reader that leaves early, as head does, is no error. The run goes on to
 * its end, so that --fail-on still sets the exit status.
 */
final class StandardOutput extends PrintWriter {
  private static final int FILE_TYPE = 0170000;
  private static final int PIPE = 0010000;
  private static final int SOCKET = 0140000;

  private final Descriptor descriptor;

  StandardOutput() {
    this(new Descriptor());
  }

  private StandardOutput(Descriptor descriptor) {
    super(descriptor, false, UTF_8);
    this.descriptor = descriptor;
  }

  /** Nobody reads any more, so a long list need not be written out. */
  boolean isAbandoned() {
    return descriptor.abandoned;
  }

  private static final class Descriptor extends OutputStream {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private volatile boolean abandoned;

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      try {
        if (!abandoned) {
          out.write(bytes, from, length);
        }
      } catch (IOException e) {
        if (!isPipe()) {
          throw e;
        }
        abandoned = true;
      }
    }

    // Java gives no error number, and the system's message depends on the locale.
    private static boolean isPipe() throws IOException {
      int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
      return type == PIPE || type == SOCKET;
    }
  }
}
