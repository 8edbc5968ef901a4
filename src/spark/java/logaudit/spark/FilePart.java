package logaudit.spark;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.base.UserError;
import logaudit.log.LogStream;
import logaudit.log.Recognition;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The lines of a plain file that start at or after {@code from} and before {@code to}. */
record FilePart(HadoopFile file, Recognition format, long from, long to) implements LogSource {
  private static final int HEADS_PER_TASK = 64;

  /** Cuts the files that are larger than a part and can be cut. Executors look at their heads. */
  static List<LogSource> split(List<HadoopFile> files, long partBytes, JavaSparkContext spark) {
    List<HadoopFile> large = files.stream().filter(file -> file.size() > partBytes).toList();
    Map<String, Recognition> formats = new HashMap<>();
    if (!large.isEmpty()) {
      formats.putAll(
          spark
              .parallelize(large, 1 + large.size() / HEADS_PER_TASK)
              .mapToPair(file -> new Tuple2<>(file.name(), file.splittableFormat()))
              .collectAsMap());
    }
    List<LogSource> sources = new ArrayList<>();
    for (HadoopFile file : files) {
      Recognition format = formats.get(file.name());
      if (format == null) {
        sources.add(file);
        continue;
      }
      for (long from = 0; from < file.size(); from += partBytes) {
        sources.add(new FilePart(file, format, from, Math.min(file.size(), from + partBytes)));
      }
    }
    return sources;
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public long size() {
    return to - from;
  }

  @Override
  public LogReader open() {
    long start = lineStart(from, to);
    long end = start == to ? to : lineStart(to, file.size());
    return format.read(LogStream.ofText(name(), file.bytes(start, end)), 0);
  }

  /** Where the first line at or after {@code offset} starts, or else {@code limit}. */
  private long lineStart(long offset, long limit) {
    if (offset == 0 || offset == limit) {
      return offset;
    }
    try (InputStream bytes = new BufferedInputStream(file.bytes(offset - 1, limit))) {
      long at = offset;
      while (at < limit && bytes.read() != '\n') {
        at++;
      }
      return at;
    } catch (IOException e) {
      throw UserError.cannot("read", name(), e);
    }
  }
}
