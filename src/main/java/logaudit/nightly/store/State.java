package logaudit.nightly.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import logaudit.base.UserError;

/** The state folder: its lock, and a database that was checked before use. */
public final class State implements AutoCloseable {
  /** "LgAu", in SQLite's field for the program that a file belongs to. */
  private static final int APPLICATION = 0x4c674175;

  private static final int HEADER_BYTES = 100;
  private static final int FORMAT_OFFSET = 60;
  private static final int APPLICATION_OFFSET = 68;

  private final Database db;
  private final Path file;
  private final FileChannel lock;

  private State(Path file, FileChannel lock) throws IOException {
    this.file = file;
    this.lock = lock;
    String seal = new String(Channels.newInputStream(lock).readNBytes(HEADER_BYTES), UTF_8);
    if (!Files.exists(file)) {
      if (!seal.isEmpty()) {
        throw StateFailure.damaged(file, "it is missing");
      }
      create();
    }
    checkHeader();
    db = new Database(file);
    try {
      if (!seal.equals(fingerprint())) {
        checkContent();
      }
      Formats.upgrade(db);
    } catch (StateFailure e) {
      db.close();
      throw e;
    }
  }

  /** Locks the folder, which must exist, and brings its state to the present format. */
  public static State open(Path folder) {
    try {
      FileChannel lock =
          FileChannel.open(
              folder.resolve("lock"),
              Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      try {
        if (!takes(lock)) {
          throw new UserError(
              "another logaudit nightly is running on "
                  + folder
                  + ". Run again when it has ended.");
        }
        return new State(folder.resolve("state.db"), lock);
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw UserError.cannot("use the state folder", folder, e);
    }
  }

  /** Its tables, with the days of this zone. */
  public Store store(ZoneId zone) {
    return new Store(db, zone);
  }

  public static boolean isOwnName(String name) {
    return name.equals("lock") || name.startsWith("state.db");
  }

  private static boolean takes(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  /** The database gets its name only when it is whole, so an empty one is a damaged one. */
  private void create() throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    try (Stream<Path> entries = Files.list(folder)) {
      // A folder that holds other things, such as /tmp, is not ours to close.
      if (entries.allMatch(entry -> isOwnName(entry.getFileName().toString()))
          && Files.getOwner(folder).equals(Files.getOwner(folder.resolve("lock")))) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
    }
    Path fresh = file.resolveSibling("state.db.new");
    Files.deleteIfExists(file.resolveSibling("state.db.new-journal"));
    Files.deleteIfExists(fresh);
    Files.createFile(
        fresh, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try (Database empty = new Database(fresh)) {
      empty.script("PRAGMA application_id = " + APPLICATION);
      Formats.upgrade(empty);
    }
    Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Reads the bytes itself, because SQLite may write to a file that it opens. */
  private void checkHeader() throws IOException {
    ByteBuffer header;
    try (InputStream in = Files.newInputStream(file)) {
      header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
    }
    if (header.limit() < HEADER_BYTES
        || header.getInt(APPLICATION_OFFSET) != APPLICATION
        || header.getInt(FORMAT_OFFSET) < 1) {
      throw StateFailure.damaged(file, "it does not start as logaudit's state does");
    }
    int format = header.getInt(FORMAT_OFFSET);
    if (format > Formats.LATEST) {
      throw new UserError(
          "the state "
              + file
              + " has format "
              + format
              + ", from a newer logaudit; this one reads format "
              + Formats.LATEST
              + ". It was left as it is. Upgrade logaudit, or give --state a new folder.");
    }
  }

  private void checkContent() {
    if (!db.texts("PRAGMA integrity_check(1)").equals(List.of("ok"))) {
      throw db.damaged("its tables are inconsistent");
    }
    new Blocks(db).check();
    new RobotsVersions(db).check();
  }

  private String fingerprint() throws IOException {
    return Files.size(file) + " " + Files.getLastModifiedTime(file) + "\n";
  }

  /** Notes how a sound run left the database. While that holds, it need not be read through. */
  public void seal() {
    db.commit();
    try {
      lock.truncate(0).write(ByteBuffer.wrap(fingerprint().getBytes(UTF_8)), 0);
    } catch (IOException e) {
      throw UserError.cannot("write", file.resolveSibling("lock"), e);
    }
  }

  @Override
  public void close() {
    try (lock) {
      db.close();
    } catch (IOException e) {
      throw UserError.cannot("close", file, e);
    }
  }
}
