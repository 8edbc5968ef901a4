package logaudit.log.format;

import java.util.concurrent.CompletableFuture;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ReadOptions;
import logaudit.log.io.Chunk;
import logaudit.log.io.ChunkCutter;
import logaudit.log.io.LogText;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogReader;
import logaudit.log.line.Unreadable;

/** Reads a format of single lines. Only taking bytes from the stream happens under the lock. */
final class LineReader implements LogReader {
  private static final ThreadLocal<Chunk> BATCHES = ThreadLocal.withInitial(Chunk::new);

  /** What a batch must know of all that came before it. */
  private record Position(long lines, LineFormat format) {}

  private final LogText stream;
  private final LineFormat firstFormat;
  private final ReadOptions reading;
  private final ChunkCutter cutter;
  private CompletableFuture<Position> reached;

  LineReader(LogText stream, LineFormat format, ReadOptions reading, long linesBefore) {
    this.stream = stream;
    this.firstFormat = format;
    this.reading = reading;
    this.cutter = new ChunkCutter(stream, reading.settings().batchBytes());
    this.reached = CompletableFuture.completedFuture(new Position(linesBefore, format));
  }

  @Override
  public boolean readBatch(LineSink sink) {
    Chunk batch = BATCHES.get();
    CompletableFuture<Position> before;
    CompletableFuture<Position> after = new CompletableFuture<>();
    synchronized (this) {
      if (!cutter.fill(batch)) {
        return false;
      }
      before = reached;
      reached = after;
    }
    Position start;
    try {
      batch.findLines();
      start = before.join();
      after.complete(new Position(start.lines() + batch.count, formatAfter(batch, start.format())));
    } catch (RuntimeException | Error e) {
      // The thread with the next batch must not wait for ever.
      after.completeExceptionally(e);
      throw e;
    }
    parse(batch, start, sink);
    return true;
  }

  private static LineFormat formatAfter(Chunk batch, LineFormat first) {
    LineFormat format = first;
    for (int index = 0; !first.splittable() && index < batch.count; index++) {
      int from = batch.start(index);
      int to = batch.end(index, from);
      if (from < to && batch.bytes[from] == '#' && !batch.isTooLong(index)) {
        format = format.after(batch.bytes, from, to);
      }
    }
    return format;
  }

  private void parse(Chunk batch, Position start, LineSink sink) {
    LineBuilder builder = new LineBuilder(reading);
    LineFormat format = start.format();
    LineFormat.Parser parser = format.parser(builder);
    for (int index = 0; index < batch.count; index++) {
      long number = start.lines() + index + 1;
      int from = batch.start(index);
      int to = batch.end(index, from);
      if (batch.isTooLong(index)) {
        sink.unreadable(number, Unreadable.TOO_LONG);
      } else if (from < to && batch.bytes[from] == '#') {
        format = format.after(batch.bytes, from, to);
        parser = format.splittable() ? parser : format.parser(builder);
      } else if (from < to) {
        parser.parse(batch.bytes, from, to).send(builder.line, number, sink);
      }
    }
  }

  @Override
  public long bytesRead() {
    return stream.storedBytes();
  }

  @Override
  public synchronized Summary summary() {
    return reading.summary(firstFormat.about(), reached.join().lines(), stream);
  }

  @Override
  public void close() {
    stream.close();
  }
}
