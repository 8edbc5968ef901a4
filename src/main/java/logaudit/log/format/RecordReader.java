package logaudit.log.format;

import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadOptions;
import logaudit.log.io.LogText;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogReader;

/** Reads a format whose entries can span lines. It parses under the lock. */
final class RecordReader implements LogReader {
  private static final int USUAL_ENTRY_BYTES = 256;

  private final LogText stream;
  private final RecordFormat format;
  private final ReadOptions options;
  private final LineBuilder builder;
  private final RecordFormat.Entries entries;
  private boolean ended;

  RecordReader(LogText stream, RecordFormat format, ReadOptions options) {
    this.stream = stream;
    this.format = format;
    this.options = options;
    this.builder = new LineBuilder(options);
    this.entries = format.entries(stream, builder);
  }

  @Override
  public synchronized boolean readBatch(LineSink sink) {
    int count = 0;
    while (!ended && count <= options.settings().batchBytes() / USUAL_ENTRY_BYTES) {
      ParseOutcome outcome = entries.next();
      if (outcome == null) {
        ended = true;
      } else {
        outcome.send(builder.line, entries.number(), sink);
        count++;
      }
    }
    return count > 0;
  }

  @Override
  public long bytesRead() {
    return stream.storedBytes();
  }

  @Override
  public synchronized Summary summary() {
    return options.summary(format.about(), entries.number(), stream);
  }

  @Override
  public void close() {
    stream.close();
  }
}
