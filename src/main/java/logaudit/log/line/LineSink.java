package logaudit.log.line;

/** Receives one batch of a file's lines, in file order. Blank and header lines are left out. */
public interface LineSink {
  /** The line is valid only during the call. */
  void line(LogLine line);

  void unreadable(long number, Unreadable reason);
}
