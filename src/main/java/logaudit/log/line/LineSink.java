package logaudit.log.line;

/** Receives one batch of a file's lines, in file order. Blank and header lines are left out. */
public interface LineSink {
  /** The line is valid only during the call. */
  void line(LogLine line);

  /**
   * Offers a later line ahead of its turn. It differs from the one just given only in its number,
   * time, protocol, size and text, as a second layer's copy does. If it is taken, its turn brings
   * {@link #resume} in its place.
   */
  default boolean twin(LogLine line) {
    return false;
  }

  void unreadable(long number, Unreadable reason);

  /**
   * Tells the fingerprints of targets and user agents that will come, so that a cache can fetch its
   * entries all at once.
   */
  default void expect(long[] targets, long[] agents, int from, int to) {}

  /** The lines before this one are left out, and the last readable one of them had this time. */
  default void resume(long number, long timeBefore) {}
}
