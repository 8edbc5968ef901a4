package logaudit.nightly;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;
import logaudit.ingest.Settings;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Unreadable;
import logaudit.robots.RobotsPath;
import org.jspecify.annotations.Nullable;

/** Stores one file's new lines as blocks, and marks the days that they bear on. */
final class BlockWriter implements LineSink {
  private static final int BLOCK_BYTES = 1 << 20;

  /** The audit ignores a crawler whose fetches of robots.txt have more sizes than this. */
  private static final int MAX_SIZES = 32;

  private final Database db;
  private final Days calendar;
  private final CrawlerTable crawlers;
  private final long file;
  private final OpenLog log;
  private final boolean rotated;
  private final LineCodec lines = new LineCodec();
  private final LineCodec robotsLines = new LineCodec();
  private final Set<Long> blockQuarters = new HashSet<>();
  private final Set<Long> quarters = new HashSet<>();
  private final Set<Long> robotsQuarters = new HashSet<>();
  private final Set<Long> newSizeQuarters = new HashSet<>();
  private long firstLine;
  private @Nullable Long timeBefore;
  private @Nullable Long lastTime;
  private boolean untimedBlocks;

  BlockWriter(Days calendar, CrawlerTable crawlers, StoredFile from, OpenLog log, boolean rotated) {
    this.db = calendar.db();
    this.calendar = calendar;
    this.crawlers = crawlers;
    this.file = from.id();
    this.log = log;
    this.rotated = rotated;
    lastTime = from.lastTime();
    untimedBlocks = lastTime == null;
    String later = " FROM blocks WHERE file = ? AND first_line > ?";
    calendar.dirtyAround(
        db.numbers(
            "SELECT DISTINCT start FROM quarters WHERE block IN (SELECT id" + later + ")",
            file,
            from.lines()),
        Settings.CONTEXT,
        Settings.CONTEXT);
    db.update("DELETE" + later, file, from.lines());
  }

  @Override
  public void line(LogLine line) {
    begin(line.number);
    lines.line(line);
    long quarter = Blocks.quarterOf(line.time);
    blockQuarters.add(quarter);
    if (untimedBlocks) {
      db.update(
          "INSERT OR IGNORE INTO quarters SELECT ?, id FROM blocks WHERE file = ?", quarter, file);
      untimedBlocks = false;
    }
    if (RobotsPath.is(line.target.bytes, line.target.from, line.target.to)) {
      robotsLines.line(line);
      robotsQuarters.add(quarter);
      if (line.status == 200 && line.size > 0 && isNewSize(line)) {
        newSizeQuarters.add(quarter);
      }
    }
    if (!isUnfinished(line.number)) {
      lastTime = line.time;
    }
  }

  @Override
  public void unreadable(long number, Unreadable reason) {
    if (rotated || !isUnfinished(number)) {
      begin(number);
      lines.unreadable(number, reason);
      if (lastTime != null) {
        blockQuarters.add(Blocks.quarterOf(lastTime));
      }
    }
  }

  /** A last line with no line break gets a block of its own, which a later run replaces. */
  private boolean isUnfinished(long number) {
    return log.recognition.splittable() && number > log.lines();
  }

  private void begin(long number) {
    if (lines.size() >= BLOCK_BYTES || isUnfinished(number)) {
      flush();
    }
    if (lines.size() == 0) {
      firstLine = number;
      timeBefore = lastTime;
    }
  }

  /** A crawler's first two fetches of another size can show a change, which bears on past days. */
  private boolean isNewSize(LogLine line) {
    Crawler claimed = crawlers.classify(line.agent.toString()).crawler();
    if (claimed == null) {
      return false;
    }
    String crawler = claimed.name();
    long sizes =
        db.number(
            "SELECT count(*) FROM robots_sizes WHERE crawler = ? AND size != ?",
            crawler,
            line.size);
    if (sizes > MAX_SIZES) {
      return false;
    }
    long fetches =
        db.number(
            "INSERT INTO robots_sizes VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET fetches = fetches + 1 RETURNING fetches",
            crawler,
            line.size);
    return sizes > 0 && fetches <= 2;
  }

  private void flush() {
    if (lines.size() == 0) {
      return;
    }
    long block =
        db.number(
            "INSERT INTO blocks VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
            file,
            firstLine,
            timeBefore,
            Blocks.pack(robotsLines.take()),
            Blocks.pack(lines.take()));
    blockQuarters.forEach(start -> db.update("INSERT INTO quarters VALUES (?, ?)", start, block));
    quarters.addAll(blockQuarters);
    blockQuarters.clear();
  }

  /** Returns the time of the file's last readable whole line. */
  @Nullable Long finish() {
    flush();
    calendar.dirtyAround(quarters, Settings.CONTEXT, Settings.CONTEXT);
    calendar.dirtyAround(robotsQuarters, Duration.ZERO, Settings.ROBOTS_CONTEXT);
    calendar.dirtyAround(newSizeQuarters, Settings.ROBOTS_CONTEXT, Duration.ZERO);
    return lastTime;
  }
}
