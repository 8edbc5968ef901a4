package logaudit.log.line;

/** Receives one batch of a file's lines, in file order. Blank and header lines are left out. */
public interface LineSink {
  /** The line is valid only during the call. */
  void line(LogLine line);

  void unreadable(long number, Unreadable reason);

  /**
   * Tells the fingerprints of targets that will come, so that a cache can fetch its entries all at
   * once.
   */
  default void expect(long[] targets, int count) {}

  /** The lines before this one are left out, and the last readable one of them had this time. */
  default void resume(long number, long timeBefore) {}
}
