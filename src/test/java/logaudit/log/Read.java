package logaudit.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import logaudit.base.Address;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import logaudit.log.line.Unreadable;

/** All that reading a log gave, by line number. */
record Read(
    SortedMap<Long, Line> byNumber, Map<Long, Unreadable> unreadable, LogReader.Summary summary) {
  static final Path SAMPLES = Path.of("src/test/resources/logs");

  record Line(
      Instant time,
      boolean zoneAssumed,
      boolean stampsEnd,
      int duration,
      String client,
      boolean clientUnknown,
      String forwarded,
      String method,
      String target,
      boolean absolute,
      String host,
      LogLine.Protocol protocol,
      int status,
      long size,
      String agent,
      String id,
      LogLine.Mark mark) {

    Line(LogLine line) {
      this(
          Instant.ofEpochMilli(line.time),
          line.zoneAssumed,
          line.stampsEnd,
          line.duration,
          new Address(line.clientHigh, line.clientLow).toString(),
          line.clientUnknown,
          new Address(line.forwardedHigh, line.forwardedLow).toString(),
          line.method.toString(),
          line.target.toString(),
          line.absoluteTarget,
          line.host.toString(),
          line.protocol,
          line.status,
          line.size,
          line.agent.toString(),
          line.requestId.toString(),
          line.mark);
    }

    /** What every format must agree on. */
    String request() {
      return String.join(
          " ", "" + time.getEpochSecond(), client, method, target, "" + status, agent);
    }
  }

  static byte[] sample(String name) {
    try {
      return Files.readAllBytes(SAMPLES.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String sampleText(String name) {
    return new String(sample(name), UTF_8);
  }

  /** Every sample log, as formats/NAME or quirks/NAME. */
  static List<String> samples() throws IOException {
    try (Stream<Path> files = Files.walk(SAMPLES)) {
      return files
          .map(file -> SAMPLES.relativize(file).toString())
          .filter(name -> name.matches(".*\\.(log|ndjson|csv)"))
          .sorted()
          .toList();
    }
  }

  static Read of(String text) {
    return of(text, LogSettings.defaults());
  }

  static Read of(String text, LogSettings settings) {
    return of(text.getBytes(UTF_8), settings, 1);
  }

  static Read of(byte[] bytes) {
    return of(bytes, LogSettings.defaults(), 1);
  }

  static Read of(byte[] bytes, LogSettings settings, int threads) {
    return of(LogBytes.open("test.log", new ByteArrayInputStream(bytes), null, settings), threads);
  }

  static Read of(LogReader reader, int threads) {
    SortedMap<Long, Line> lines = new ConcurrentSkipListMap<>();
    Map<Long, Unreadable> unreadable = new ConcurrentSkipListMap<>();
    LineSink sink =
        new LineSink() {
          @Override
          public void line(LogLine line) {
            if (lines.put(line.number, new Line(line)) != null || line.target.isEmpty()) {
              throw new AssertionError("line " + line.number + " came twice or has no target");
            }
          }

          @Override
          public void unreadable(long number, Unreadable reason) {
            unreadable.put(number, reason);
          }
        };
    Runnable drain =
        () -> {
          while (reader.readBatch(sink)) {
            Thread.onSpinWait();
          }
        };
    try (reader) {
      var others =
          Stream.generate(() -> CompletableFuture.runAsync(drain, job -> new Thread(job).start()))
              .limit(threads - 1)
              .toList();
      drain.run();
      others.forEach(CompletableFuture::join);
      return new Read(lines, unreadable, reader.summary());
    }
  }

  List<Line> lines() {
    return List.copyOf(byNumber.values());
  }

  Line first() {
    return lines().get(0);
  }

  List<String> requests() {
    return lines().stream().map(Line::request).toList();
  }
}
