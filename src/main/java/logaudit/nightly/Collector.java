package logaudit.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import logaudit.base.UserError;
import logaudit.log.LogFile;
import logaudit.log.Recognition;
import logaudit.log.line.LogReader;
import org.jspecify.annotations.Nullable;

/** Stores what is new in each log. A file's lines, progress and dirty days commit together. */
final class Collector {
  private static final int STAMP_BYTES = 4096;

  /** Sentences about the files that are no access log. */
  final List<String> skipped = new ArrayList<>();

  /** Why a log could not be read. The others are still read and reported. */
  final List<UserError> problems = new ArrayList<>();

  private final Job job;
  private final Days calendar;
  private final Database db;
  private final Alerts alerts;
  private final Set<String> hosts = new HashSet<>();

  Collector(Job job, Days calendar, Alerts alerts) {
    this.job = job;
    this.calendar = calendar;
    this.db = calendar.db();
    this.alerts = alerts;
  }

  void collect() {
    LogFinder finder = new LogFinder(job);
    problems.addAll(finder.problems);
    for (String argument : finder.missing) {
      if (db.number("SELECT count(*) FROM files") == 0 && finder.files.isEmpty()) {
        problems.add(new UserError("there is no file at " + argument + ". Name an access log."));
      } else {
        alerts.raise("missing " + argument, "There is no file at " + argument + ".");
      }
    }
    finder.files.forEach(file -> hosts.add(hostOf(file)));
    Set<String> stamps = new HashSet<>();
    db.commit();
    for (LogFile file : finder.files) {
      try {
        stamps.add(collect(file));
        db.commit();
      } catch (UserError e) {
        db.rollback();
        // A file that rotation took away is read under its next name.
        if (new File(file.name()).exists()) {
          problems.add(e);
        }
      }
    }
    for (String stamp : db.texts("SELECT stamp FROM stamps")) {
      if (!stamps.contains(stamp)) {
        db.update("DELETE FROM stamps WHERE stamp = ?", stamp);
      }
    }
    db.commit();
  }

  private String collect(LogFile file) {
    String stamp = stamp(file);
    List<Long> known = db.numbers("SELECT file FROM stamps WHERE stamp = ?", stamp);
    if (!known.isEmpty()) {
      rename(known.get(0), file);
      return stamp;
    }
    byte[] head;
    try (OpenLog log = new OpenLog(file)) {
      if (log.recognition.kind() != Recognition.Kind.LOG) {
        passOver(file, log);
        return stamp;
      }
      head = log.head;
    }
    Long id = read(file, head);
    // Rotation may have put another file under this name meanwhile.
    if (stamp.equals(stamp(file))) {
      db.update("INSERT INTO stamps VALUES (?, ?)", stamp, id);
    }
    return stamp;
  }

  private void passOver(LogFile file, OpenLog log) {
    Recognition found = log.recognition;
    boolean noWholeLine =
        log.head.length < StoredFile.HEAD_BYTES && !new String(log.head, UTF_8).contains("\n");
    // A log that was just rotated may hold nothing yet but a scanner's junk.
    boolean wasLog =
        db.texts("SELECT name FROM files").stream()
            .anyMatch(name -> logOf(name).equals(logOf(file.name())));
    if (found.kind() == Recognition.Kind.EMPTY || (noWholeLine && (wasLog || !file.inFolder()))) {
      return;
    }
    if (found.kind() == Recognition.Kind.AMBIGUOUS || !(file.inFolder() || wasLog)) {
      throw new UserError(found.problem());
    }
    skipped.add("Skipped: " + found.cause());
    alerts.raise("skipped " + logOf(file.name()), "Skipped: " + found.cause());
  }

  /** Returns the stored file that it is, or null for a stale copy of one. */
  private @Nullable Long read(LogFile file, byte[] head) {
    List<StoredFile> candidates = new ArrayList<>(StoredFile.startingAs(db, head));
    candidates.removeIf(
        known -> !known.host().equals(hostOf(file)) && hosts.contains(known.host()));
    for (StoredFile known : candidates) {
      try (OpenLog log = reopen(file, head)) {
        if (known.length() > 0 && !log.continues(known)) {
          continue;
        }
        if (log.recognition.splittable() && known.reading().equals(reading(file))) {
          return store(file, log, known, known.lines());
        }
      }
      try (OpenLog log = reopen(file, head)) {
        return store(file, log, StoredFile.unread(known.id(), known.host()), known.lines());
      }
    }
    if (candidates.stream().anyMatch(known -> StaleCopy.of(db, known, file))) {
      return null;
    }
    try (OpenLog log = reopen(file, head)) {
      return store(file, log, StoredFile.create(db, hostOf(file), head), -1);
    }
  }

  private static OpenLog reopen(LogFile file, byte[] head) {
    OpenLog log = new OpenLog(file);
    if (log.head.length < head.length
        || !Arrays.equals(head, Arrays.copyOf(log.head, head.length))) {
      log.close();
      throw new UserError(
          file.name() + " was rotated while it was read. The next run will read it.");
    }
    return log;
  }

  private long store(LogFile file, OpenLog log, StoredFile from, long linesKnown) {
    BlockWriter blocks =
        new BlockWriter(calendar, job.settings().table(), from, log, isRotated(file));
    LogReader.Summary summary = log.readInto(blocks);
    Long lastTime = blocks.finish();
    List<String> notes = new ArrayList<>(summary.notes());
    notes.addAll(log.notes());
    db.update(
        "UPDATE files SET host = ?, head = ?, length = ?, ending = ?, lines = ?, last_time = ?,"
            + " reading = ?, format = ?, tier = ?, notes = ? WHERE id = ?",
        hostOf(file),
        log.head,
        log.length(),
        log.ending(),
        log.lines(),
        lastTime,
        reading(file),
        summary.format(),
        summary.tier().name(),
        String.join("\n", notes),
        from.id());
    rename(from.id(), file);
    if (log.lines() > linesKnown) {
      db.setFact("last_growth", job.now().toEpochMilli());
    }
    return from.id();
  }

  /** The file that had the name gets a suffix, which keeps it apart and yet in the same log. */
  private void rename(long id, LogFile file) {
    if (db.update("UPDATE files SET name = ?1 WHERE id = ?2 AND name != ?1", file.name(), id) > 0) {
      db.update(
          "UPDATE files SET name = format('%s-%06d', ?, id) WHERE name = ? AND id != ?",
          logOf(file.name()), file.name(), id);
    }
  }

  /** Tells, without decompressing it, that a file was read before as it is now. */
  private static String stamp(LogFile file) {
    MessageDigest digest = OpenLog.sha256();
    Path path = Path.of(file.name());
    try (FileChannel channel = FileChannel.open(path)) {
      long size = channel.size();
      digest.update(
          (size + " " + Files.getLastModifiedTime(path) + isRotated(file) + reading(file))
              .getBytes(UTF_8));
      for (long at : new long[] {0, Math.max(0, size - STAMP_BYTES)}) {
        ByteBuffer bytes = ByteBuffer.allocate(STAMP_BYTES);
        channel.read(bytes, at);
        digest.update(bytes.flip());
      }
    } catch (IOException e) {
      throw UserError.cannot("read", file.name(), e);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static String reading(LogFile file) {
    return hostOf(file) + " " + file.settings();
  }

  private static String hostOf(LogFile file) {
    return Objects.requireNonNullElse(file.host(), "");
  }

  private static boolean isRotated(LogFile file) {
    String name = new File(file.name()).getName();
    return !logOf(name).equals(name);
  }

  private static String logOf(String name) {
    return LogNames.unrotated(name);
  }
}
