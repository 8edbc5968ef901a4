package logaudit.nightly;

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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import logaudit.base.UserError;

/** The state folder: its lock, and a database that was checked before use. */
final class State implements AutoCloseable {
  static final int FORMAT = 1;

  /** "LgAu", in SQLite's field for the program that a file belongs to. */
  private static final int APPLICATION = 0x4c674175;

  private static final int HEADER_BYTES = 100;
  private static final int FORMAT_OFFSET = 60;
  private static final int APPLICATION_OFFSET = 68;

  final Database db;
  private final Path file;
  private final FileChannel lock;

  private State(Path file, FileChannel lock) throws IOException {
    this.file = file;
    this.lock = lock;
    String seal = new String(Channels.newInputStream(lock).readNBytes(HEADER_BYTES), UTF_8);
    if (!Files.exists(file)) {
      if (!seal.isEmpty()) {
        throw Database.Failure.damaged(file, "it is missing");
      }
      create();
    }
    checkHeader();
    db = new Database(file);
    try {
      if (!seal.equals(fingerprint())) {
        checkContent();
      }
    } catch (Database.Failure e) {
      db.close();
      throw e;
    }
  }

  static State open(Path folder) {
    try {
      if (!Files.isDirectory(folder)) {
        OutFolder.create(folder, "--state");
      }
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

  static boolean isOwnName(String name) {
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
    try (InputStream schema = State.class.getResourceAsStream("schema.sql");
        Database empty = new Database(fresh)) {
      for (String statement : new String(schema.readAllBytes(), UTF_8).strip().split(";", 0)) {
        empty.update(statement);
      }
      empty.update("PRAGMA application_id = " + APPLICATION);
      empty.update("PRAGMA user_version = " + FORMAT);
      empty.commit();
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
      throw Database.Failure.damaged(file, "it does not start as logaudit's state does");
    }
    int format = header.getInt(FORMAT_OFFSET);
    if (format > FORMAT) {
      throw new UserError(
          "the state "
              + file
              + " has format "
              + format
              + ", from a newer logaudit; this one reads format "
              + FORMAT
              + ". It was left as it is. Upgrade logaudit, or give --state a new folder.");
    }
  }

  private void checkContent() {
    if (!db.texts("PRAGMA integrity_check(1)").equals(List.of("ok"))) {
      throw db.damaged("its tables are inconsistent");
    }
    for (long block : db.numbers("SELECT id FROM blocks")) {
      Blocks.unpack(db, block, Blocks.Part.ALL);
      Blocks.unpack(db, block, Blocks.Part.ROBOTS);
    }
    RobotsArchive.check(db);
  }

  private String fingerprint() throws IOException {
    return Files.size(file) + " " + Files.getLastModifiedTime(file) + "\n";
  }

  /** Notes how a sound run left the database. While that holds, it need not be read through. */
  void seal() {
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
