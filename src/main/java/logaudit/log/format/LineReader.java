package logaudit.log.format;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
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
  private static final ThreadLocal<Chunk> CHUNKS = ThreadLocal.withInitial(Chunk::new);

  /** What a chunk must know of all that came before it. */
  private record Position(long lines, LineFormat format) {}

  /** A parser outlives its chunk, since it learns the shape of the lines. */
  private record Parsing(
      LineFormat format, LineBuilder builder, LineFormat.Parser parser, PlainLines plain) {}

  private final Queue<Parsing> idle = new ConcurrentLinkedQueue<>();
  private final LogText stream;
  private final LineFormat firstFormat;
  private final ReadOptions options;
  private final ChunkCutter cutter;
  private CompletableFuture<Position> reached;

  LineReader(LogText stream, LineFormat format, ReadOptions options, long linesBefore) {
    this.stream = stream;
    this.firstFormat = format;
    this.options = options;
    this.cutter = new ChunkCutter(stream, options.settings().batchBytes());
    this.reached = CompletableFuture.completedFuture(new Position(linesBefore, format));
  }

  @Override
  public boolean readBatch(LineSink sink) {
    Chunk chunk = CHUNKS.get();
    CompletableFuture<Position> before;
    CompletableFuture<Position> after = new CompletableFuture<>();
    synchronized (this) {
      if (!cutter.fill(chunk)) {
        return false;
      }
      before = reached;
      reached = after;
    }
    Position start;
    Parsing parsing;
    try {
      parsing = Objects.requireNonNullElseGet(idle.poll(), this::newParsing);
      parsing.plain.scan(chunk, parsing.parser.plain());
      start = before.join();
      after.complete(new Position(start.lines() + chunk.count, formatAfter(chunk, start.format())));
    } catch (RuntimeException | Error e) {
      // The thread with the next chunk must not wait for ever.
      after.completeExceptionally(e);
      throw e;
    }
    parse(chunk, start, parsing, sink);
    return true;
  }

  private Parsing newParsing() {
    LineBuilder builder = new LineBuilder(options);
    return new Parsing(firstFormat, builder, firstFormat.parser(builder), new PlainLines(builder));
  }

  private static LineFormat formatAfter(Chunk chunk, LineFormat first) {
    LineFormat format = first;
    for (int index = 0; !first.splittable() && index < chunk.count; index++) {
      int from = chunk.start(index);
      int to = chunk.end(index, from);
      if (from < to && chunk.bytes[from] == '#' && !chunk.isTooLong(index)) {
        format = format.after(chunk.bytes, from, to);
      }
    }
    return format;
  }

  @SuppressWarnings("ReferenceEquality") // A format is replaced only by a header.
  private void parse(Chunk chunk, Position start, Parsing last, LineSink sink) {
    LineFormat format = start.format();
    LineBuilder builder = last.builder;
    PlainLines plain = last.plain;
    LineFormat.Parser parser = last.format == format ? last.parser : format.parser(builder);

    for (int index = 0; index < chunk.count; index++) {
      long number = start.lines() + index + 1;
      if (plain.send(chunk.bytes, index, start.lines() + 1, sink)) {
        continue;
      }
      int from = chunk.start(index);
      int to = chunk.end(index, from);
      if (chunk.isTooLong(index)) {
        sink.unreadable(number, Unreadable.TOO_LONG);
      } else if (from < to && chunk.bytes[from] == '#') {
        format = format.after(chunk.bytes, from, to);
        parser = format.splittable() ? parser : format.parser(builder);
      } else if (from < to) {
        builder.line.text.set(chunk.bytes, from, to);
        parser.parse(chunk.bytes, from, to).send(builder.line, number, sink);
      }
    }
    idle.add(new Parsing(format, builder, parser, plain));
  }

  @Override
  public long bytesRead() {
    return stream.storedBytes();
  }

  @Override
  public synchronized Summary summary() {
    return options.summary(firstFormat.about(), reached.join().lines(), stream);
  }

  @Override
  public void close() {
    stream.close();
  }
}
