package logaudit.nightly;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A log that the state knows, and how far it was read.
 *
 * @param length bytes of its text, up to the end of the last whole line
 * @param ending the digest of the bytes just before {@code length}
 * @param lastTime that of the last readable whole line
 * @param reading the options that it was read with
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StoredFile(
    long id,
    String host,
    long length,
    byte[] ending,
    long lines,
    @Nullable Long lastTime,
    String reading) {
  /** A file is looked up by this much of its text. */
  static final int HEAD_BYTES = 1024;

  /** Less than any line that can be read. */
  private static final int SHORTEST_HEAD = 16;

  /** The files whose text starts as this head does, as far as both go. The longest comes first. */
  static List<StoredFile> startingAs(Database db, byte[] head) {
    byte[] beyond = Arrays.copyOf(head, HEAD_BYTES + 1);
    Arrays.fill(beyond, head.length, beyond.length, (byte) 0xff);
    return db.list(
        "SELECT * FROM files WHERE head BETWEEN ?1 AND ?2"
            + " AND (head >= ?3 OR head = substr(?3, 1, length(head))) ORDER BY length DESC, id",
        row ->
            new StoredFile(
                row.getLong("id"),
                row.getString("host"),
                row.getLong("length"),
                row.getBytes("ending"),
                row.getLong("lines"),
                Database.numberOrNull(row, "last_time"),
                row.getString("reading")),
        Arrays.copyOf(head, Math.min(head.length, SHORTEST_HEAD)),
        beyond,
        head);
  }

  static StoredFile create(Database db, String host, byte[] head) {
    long id =
        db.number(
            "INSERT INTO files (name, host, head) VALUES ('', ?, ?) RETURNING id", host, head);
    return unread(id, host);
  }

  static StoredFile unread(long id, String host) {
    return new StoredFile(id, host, 0, new byte[0], 0, null, "");
  }
}
