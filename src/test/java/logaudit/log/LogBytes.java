package logaudit.log;

import java.io.InputStream;
import logaudit.log.io.LogText;
import logaudit.log.line.LogReader;

/** Opens bytes in memory as a whole log. */
public final class LogBytes {
  private LogBytes() {}

  public static LogReader open(String name, InputStream bytes, String host, LogSettings settings) {
    LogText stream = LogText.open(name, bytes);
    return Recognition.of(stream, host, settings).read(stream, 0);
  }
}
