package logaudit.shuffle;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import logaudit.base.UserError;
import org.jspecify.annotations.Nullable;

/**
 * A private folder for spilled data, made on first use. Its files lose their names as soon as they
 * are open, so not even kill -9 leaves log data behind.
 */
public final class TempFolder implements AutoCloseable {
  private final Path parent;
  private final Set<SpillFile> open = new HashSet<>();
  private @Nullable Path folder;
  private int files;

  public TempFolder(Path parent) {
    this.parent = parent;
  }

  /** $TMPDIR, else /var/tmp, because /tmp is often held in memory. */
  public static Path defaultParent() {
    String chosen = System.getenv("TMPDIR");
    if (chosen != null && !chosen.isEmpty()) {
      return Path.of(chosen);
    }
    Path onDisk = Path.of("/var/tmp");
    return Files.isWritable(onDisk) ? onDisk : Path.of(System.getProperty("java.io.tmpdir"));
  }

  public synchronized SpillFile newFile() {
    try {
      if (folder == null) {
        folder = Files.createTempDirectory(parent, "logaudit-");
        folder.toFile().deleteOnExit();
      }
      SpillFile file =
          new SpillFile(
              this,
              FileChannel.open(
                  folder.resolve("spill-" + files++),
                  StandardOpenOption.CREATE_NEW,
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE,
                  StandardOpenOption.DELETE_ON_CLOSE));
      open.add(file);
      return file;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  synchronized void closed(SpillFile file) {
    open.remove(file);
  }

  UserError failure(IOException cause) {
    return new UserError(
        UserError.cannot("keep temporary files in", parent, cause).getMessage()
            + " Name a folder with room for half of the log's size in --temp-dir.",
        cause);
  }

  @Override
  public synchronized void close() {
    List.copyOf(open).forEach(SpillFile::close);
    try {
      if (folder != null) {
        Files.deleteIfExists(folder);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
