package logaudit.nightly.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Unreadable;
import org.jspecify.annotations.Nullable;

/** Runs of stored lines, compressed with zlib, whose checksum also shows damage. */
public final class Blocks {

  /** A block holds its lines, and beside them a copy of those that fetch /robots.txt. */
  enum Part {
    ALL("lines"),
    ROBOTS("robots_lines");

    private final String column;

    Part(String column) {
      this.column = column;
    }
  }

  private final Database db;

  Blocks(Database db) {
    this.db = db;
  }

  /** {@code clear} says that the lines hold their secrets as the log did. */
  public void add(long file, BlockLines lines, boolean clear) {
    boolean hasFetches = lines.robots.size() > 0;
    long block =
        db.number(
            "INSERT INTO blocks (file, first_line, time_before, robots_lines, lines, clear)"
                + " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
            file,
            lines.firstLine,
            lines.timeBefore,
            pack(lines.robots.take()),
            pack(lines.all.take()),
            clear);
    for (long start : lines.quarters) {
      db.update("INSERT INTO quarters (start, block) VALUES (?, ?)", start, block);
    }
    if (hasFetches) {
      db.update(
          "INSERT INTO fetch_spans (block, first, last) VALUES (?, ?, ?)",
          block,
          Collections.min(lines.quarters),
          Collections.max(lines.quarters));
    }
  }

  /** Unreadable lines at a file's start take the time of its first readable one. */
  public void dateAll(long file, long time) {
    db.update(
        "INSERT OR IGNORE INTO quarters (start, block) SELECT ?, id FROM blocks WHERE file = ?",
        quarterOf(time),
        file);
  }

  /** Deletes a file's blocks that start after this line, and returns their quarter hours. */
  public List<Long> deleteAfter(long file, long line) {
    String later = " FROM blocks WHERE file = ? AND first_line > ?";
    List<Long> quarters =
        db.numbers(
            "SELECT DISTINCT start FROM quarters WHERE block IN (SELECT id" + later + ")",
            file,
            line);
    db.update("DELETE" + later, file, line);
    return quarters;
  }

  /** Replays the block that holds this line of a file. */
  public void replayAround(long file, long line, LineSink sink) {
    String sql =
        "SELECT id FROM blocks WHERE file = ? AND first_line <= ? ORDER BY first_line DESC LIMIT 1";
    LineCodec.decode(unpack(db.number(sql, file, line), Part.ALL), sink);
  }

  /** Puts the lines that still hold their secrets through {@code concealer}, block by block. */
  public void conceal(UnaryOperator<LineSink> concealer) {
    for (long block : db.numbers("SELECT id FROM blocks WHERE clear")) {
      rewrite(block, concealer, false);
      db.commit();
    }
  }

  /** The same for the lines that format 2 concealed. They then count as holding secrets again. */
  public void upgradeFormat2(UnaryOperator<LineSink> upgrade) {
    for (long block : db.numbers("SELECT block FROM format_2_blocks")) {
      rewrite(block, upgrade, true);
      db.update("DELETE FROM format_2_blocks WHERE block = ?", block);
      db.commit();
    }
  }

  private void rewrite(long block, UnaryOperator<LineSink> edit, boolean clear) {
    BlockLines lines = new BlockLines(null);
    LineCodec.decode(unpack(block, Part.ALL), edit.apply(lines));
    replace(block, lines);
    db.update("UPDATE blocks SET clear = ? WHERE id = ?", clear, block);
  }

  /** Deletes the lines before one time, but fetches of /robots.txt only before an earlier one. */
  public void deleteBefore(long linesFrom, long fetchesFrom) {
    String older = "id IN (SELECT block FROM quarters WHERE start < ?1)";
    String wholly =
        older + " AND NOT EXISTS (SELECT 1 FROM quarters WHERE block = id AND start >= ?1)";
    String moreThanFetches = " AND length(lines) IS NOT length(robots_lines)";
    db.update("DELETE FROM blocks WHERE " + wholly, fetchesFrom);
    db.update(
        "UPDATE blocks SET lines = robots_lines WHERE " + wholly + moreThanFetches, linesFrom);
    // One line with a stray date must not keep the old lines around it.
    Set<Long> mixed =
        new TreeSet<>(db.numbers("SELECT id FROM blocks WHERE " + older, fetchesFrom));
    mixed.addAll(db.numbers("SELECT id FROM blocks WHERE " + older + moreThanFetches, linesFrom));
    for (long block : mixed) {
      BlockLines kept = new BlockLines(null);
      LineCodec.decode(unpack(block, Part.ALL), new Recent(kept, linesFrom, fetchesFrom));
      replace(block, kept);
      db.update("DELETE FROM quarters WHERE block = ? AND start < ?", block, fetchesFrom);
    }
  }

  /** Passes on what is not yet too old. An unreadable line goes with the line before it. */
  private static final class Recent implements LineSink {
    private final LineSink sink;
    private final long linesFrom;
    private final long fetchesFrom;
    private boolean recent;

    Recent(LineSink sink, long linesFrom, long fetchesFrom) {
      this.sink = sink;
      this.linesFrom = linesFrom;
      this.fetchesFrom = fetchesFrom;
    }

    @Override
    public void line(LogLine line) {
      recent = line.time >= linesFrom;
      if (recent || (line.time >= fetchesFrom && BlockLines.isRobotsFetch(line))) {
        sink.line(line);
      }
    }

    @Override
    public void unreadable(long number, Unreadable reason) {
      if (recent) {
        sink.unreadable(number, reason);
      }
    }
  }

  private void replace(long block, BlockLines lines) {
    db.update(
        "UPDATE blocks SET robots_lines = ?, lines = ? WHERE id = ?",
        pack(lines.robots.take()),
        pack(lines.all.take()),
        block);
  }

  /** The start of each quarter hour in the range that has lines, in order. */
  public List<Long> quarters(TimeRange range) {
    // It steps from one to the next, since each has a row for every site's log.
    return db.numbers(
        "WITH RECURSIVE steps (time) AS (SELECT min(start) FROM quarters WHERE start >= ?1"
            + " UNION ALL SELECT (SELECT min(start) FROM quarters WHERE start > time) FROM steps WHERE time < ?2)"
            + " SELECT time FROM steps WHERE time < ?2",
        range.from(),
        range.to());
  }

  void check() {
    for (long block : db.numbers("SELECT id FROM blocks")) {
      unpack(block, Part.ALL);
      unpack(block, Part.ROBOTS);
    }
  }

  static long quarterOf(long time) {
    return time - Math.floorMod(time, Times.QUARTER_HOUR);
  }

  /** Null for no lines. */
  private static byte @Nullable [] pack(byte[] lines) {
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

  byte[] unpack(long block, Part part) {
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
