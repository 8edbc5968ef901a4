package logaudit.nightly;

import java.util.Arrays;
import java.util.function.LongPredicate;
import logaudit.log.LogFile;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Unreadable;

/** Recognises an earlier or partial copy of a file that was read further, which adds nothing. */
final class StaleCopy implements LineSink {
  private final LineCodec codec = new LineCodec();
  private final LongPredicate wanted;
  private byte[] last = {};
  private long number;

  private StaleCopy(LongPredicate wanted) {
    this.wanted = wanted;
  }

  /** It is shorter, and its last readable line is the known file's line of that number. */
  static boolean of(Database db, StoredFile known, LogFile file) {
    try (OpenLog log = new OpenLog(file)) {
      StaleCopy copy = new StaleCopy(number -> number <= log.lines());
      log.readInto(copy);
      if (log.length() >= known.length() || copy.number == 0) {
        return false;
      }
      long block =
          db.number(
              "SELECT id FROM blocks WHERE file = ? AND first_line <= ? ORDER BY first_line DESC LIMIT 1",
              known.id(),
              copy.number);
      StaleCopy stored = new StaleCopy(number -> number == copy.number);
      LineCodec.decode(Blocks.unpack(db, block, Blocks.Part.ALL), stored);
      return Arrays.equals(copy.last, stored.last);
    }
  }

  @Override
  public void line(LogLine line) {
    if (wanted.test(line.number)) {
      codec.line(line);
      last = codec.take();
      number = line.number;
    }
  }

  @Override
  public void unreadable(long number, Unreadable reason) {}
}
