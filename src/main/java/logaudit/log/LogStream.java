package logaudit.log;

import java.io.InputStream;
import logaudit.log.io.LogText;

/** The text of a LOG, for callers that read the bytes themselves. */
public final class LogStream extends LogText {
  private LogStream(String name, InputStream bytes) {
    super(name, bytes);
  }

  /** Opens a whole file, compressed or not. */
  public static LogStream open(String name, InputStream bytes) {
    LogStream stream = new LogStream(name, bytes);
    stream.decode();
    return stream;
  }

  /** Takes text as it is, such as a later part of a file. */
  public static LogStream ofText(String name, InputStream text) {
    return new LogStream(name, text);
  }
}
