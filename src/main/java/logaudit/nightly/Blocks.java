package logaudit.nightly;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Runs of stored lines, compressed with zlib, whose checksum also shows damage. */
final class Blocks {
  /** Blocks are indexed by the quarter hour, because every zone's midnight falls on one. */
  static final long QUARTER = 15 * 60_000;

  /** A block holds its lines, and beside them a copy of those that fetch /robots.txt. */
  enum Part {
    ALL("lines"),
    ROBOTS("robots_lines");

    private final String column;

    Part(String column) {
      this.column = column;
    }
  }

  private Blocks() {}

  static long quarterOf(long time) {
    return time - Math.floorMod(time, QUARTER);
  }

  /** Null for no lines. */
  static byte @Nullable [] pack(byte[] lines) {
    if (lines.length == 0) {
      return null;
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(packed, deflater, 1 << 14)) {
      out.write(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return packed.toByteArray();
  }

  static byte[] unpack(Database db, long block, Part part) {
    String sql =
        "SELECT " + part.column + " FROM blocks WHERE id = ? AND " + part.column + " NOT NULL";
    List<byte[]> packed = db.list(sql, row -> row.getBytes(1), block);
    if (packed.isEmpty()) {
      return new byte[0];
    }
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed.get(0)))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw db.damaged("stored lines fail their checksum");
    }
  }
}
