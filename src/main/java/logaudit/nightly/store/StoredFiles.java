package logaudit.nightly.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.log.line.LogReader;
import org.jspecify.annotations.Nullable;

/** The logs that were read, and the stamps by which unchanged files on disk are skipped. */
public final class StoredFiles {
  private static final String BY_START =
      "SELECT id, host, head, head_length, length, ending, lines, last_time, reading"
          + " FROM starts CROSS JOIN files ON id = file WHERE digest = ?";
  private static final Comparator<StoredFile> LONGEST_FIRST =
      Comparator.comparingLong(StoredFile::length).reversed().thenComparingLong(StoredFile::id);

  private final Database db;

  /** A file on disk as a run left it. {@code file} is 0 for a stale copy of another. */
  public record Stamped(long file, String name) {}

  StoredFiles(Database db) {
    this.db = db;
  }

  public boolean isEmpty() {
    return db.number("SELECT EXISTS (SELECT 1 FROM files)") == 0;
  }

  public List<String> names() {
    return db.texts("SELECT name FROM files");
  }

  /** The files whose whole head this one starts with. The longest comes first. */
  public List<StoredFile> startedBy(FileHead head) {
    List<StoredFile> found = new ArrayList<>();
    for (long start : head.starts()) {
      db.each(
          BY_START + " AND longest = 1",
          row -> {
            int length = row.getInt("head_length");
            if (length <= head.length()
                && Arrays.equals(head.digest(length), row.getBytes("head"))) {
              found.add(read(row));
            }
          },
          start);
    }
    found.sort(LONGEST_FIRST);
    return found;
  }

  /** The files that may start with all of this head. */
  public List<StoredFile> startingWith(FileHead head) {
    List<Long> starts = head.starts();
    return starts.isEmpty()
        ? List.of()
        : db.list(BY_START, StoredFiles::read, starts.get(starts.size() - 1));
  }

  private static StoredFile read(ResultSet row) throws SQLException {
    return new StoredFile(
        row.getLong("id"),
        row.getString("host"),
        row.getLong("length"),
        row.getBytes("ending"),
        row.getLong("lines"),
        Database.numberOrNull(row, "last_time"),
        row.getString("reading"));
  }

  public StoredFile create(String host) {
    String sql = "INSERT INTO files (name, host, head) VALUES ('', ?, x'') RETURNING id";
    return StoredFile.unread(db.number(sql, host), host);
  }

  public void save(StoredFile file, FileHead head, LogReader.Summary summary) {
    db.update(
        "UPDATE files SET host = ?, length = ?, ending = ?, lines = ?, last_time = ?, reading = ?,"
            + " format = ?, tier = ?, notes = ? WHERE id = ?",
        file.host(),
        file.length(),
        file.ending(),
        file.lines(),
        file.lastTime(),
        file.reading(),
        summary.format(),
        summary.tier().name(),
        String.join("\n", summary.notes()),
        file.id());
    setHead(file.id(), head);
  }

  private void setHead(long id, FileHead head) {
    db.update(
        "UPDATE files SET head = ?, head_length = ? WHERE id = ?",
        head.digest(head.length()),
        head.length(),
        id);
    db.update("DELETE FROM starts WHERE file = ?", id);
    List<Long> starts = head.starts();
    for (int at = 0; at < starts.size(); at++) {
      db.update(
          "INSERT OR IGNORE INTO starts (digest, longest, file) VALUES (?, ?, ?)",
          starts.get(at),
          at == starts.size() - 1,
          id);
    }
  }

  /** Format 1 kept each head's own bytes. */
  void digestHeads() {
    for (long id : db.numbers("SELECT id FROM files")) {
      String sql = "SELECT head FROM files WHERE id = ?";
      setHead(id, new FileHead(db.list(sql, row -> row.getBytes("head"), id).get(0)));
    }
  }

  /** Format 1 kept no fingerprint, so its files count as read with the options that come next. */
  public void adoptReading(String reading) {
    db.update("UPDATE files SET reading = ? WHERE reading = ''", reading);
  }

  /** Makes the next run read every file that still exists from its start. */
  public void forgetReading() {
    db.update("UPDATE files SET reading = 'forgotten'");
    db.update("DELETE FROM stamps");
  }

  /** The file that had the name gets {@code stem} and a number, which keeps the two apart. */
  public void rename(long id, String name, String stem) {
    if (db.update("UPDATE files SET name = ?1 WHERE id = ?2 AND name != ?1", name, id) > 0) {
      db.update(
          "UPDATE files SET name = format('%s-%06d', ?, id) WHERE name = ? AND id != ?",
          stem, name, id);
    }
  }

  public Map<String, Stamped> stamps() {
    Map<String, Stamped> stamps = new HashMap<>();
    db.each(
        "SELECT stamp, file, coalesce(name, '') AS name FROM stamps LEFT JOIN files ON id = file",
        row ->
            stamps.put(
                row.getString("stamp"), new Stamped(row.getLong("file"), row.getString("name"))));
    return stamps;
  }

  public void stamp(String stamp, @Nullable Long file) {
    db.update("REPLACE INTO stamps (stamp, file) VALUES (?, ?)", stamp, file);
  }

  public void forgetStamp(String stamp) {
    db.update("DELETE FROM stamps WHERE stamp = ?", stamp);
  }

  /** Forgets the logs that have no lines left, here or on disk. */
  public void deleteEmpty() {
    db.update(
        "DELETE FROM files WHERE NOT EXISTS (SELECT 1 FROM blocks WHERE file = files.id)"
            + " AND NOT EXISTS (SELECT 1 FROM stamps WHERE file = files.id)");
  }
}
