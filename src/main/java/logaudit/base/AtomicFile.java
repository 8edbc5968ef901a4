package logaudit.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldWriter;

/** Replaces a file in one step: a reader sees the old one or the new one, even after a crash. */
public final class AtomicFile {
  private AtomicFile() {}

  /**
   * Throws UserError if it cannot.
   *
   * @param draftName a name in the file's folder that no other process is using
   */
  public static void replace(Path file, String draftName, IOConsumer<Writer> content) {
    Path draft = file.resolveSibling(draftName);
    try {
      Files.deleteIfExists(draft);
      try {
        write(draft, content);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw UserError.cannot("write", file, e);
    }
  }

  private static void write(Path draft, IOConsumer<Writer> content) throws IOException {
    try (FileChannel channel =
        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      Writer out =
          new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8));
      // Jackson closes what it writes to, and the file has yet to be forced to disk.
      content.accept(CloseShieldWriter.wrap(out));
      out.flush();
      channel.force(true);
    }
  }
}
