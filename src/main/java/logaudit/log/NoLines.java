package logaudit.log;

import java.util.List;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogReader;

/** The reader of an empty or skipped file. */
record NoLines(long bytesRead, List<String> notes) implements LogReader {
  @Override
  public boolean readBatch(LineSink sink) {
    return false;
  }

  @Override
  public Summary summary() {
    return new Summary("none", Tier.SERVER, 0, notes);
  }

  @Override
  public void close() {}
}
