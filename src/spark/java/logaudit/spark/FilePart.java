package logaudit.spark;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import logaudit.base.UserError;
import logaudit.log.Recognition;
import logaudit.log.io.LogText;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;

/** The lines of a plain file that start at or after {@code from} and before {@code to}. */
record FilePart(HadoopFile file, Recognition format, long from, long to) implements LogSource {
  static List<LogSource> cut(HadoopFile file, Recognition format, long partBytes) {
    List<LogSource> parts = new ArrayList<>();
    for (long from = 0; from < file.size(); from += partBytes) {
      parts.add(new FilePart(file, format, from, Math.min(file.size(), from + partBytes)));
    }
    return parts;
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
    return format.read(new LogText(name(), file.bytes(start, end)), 0);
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
