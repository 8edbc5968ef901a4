package logaudit.dedup;

/** A file's index and a line number in one long, which sorts by file name and then by line. */
public final class Position {
  private static final int LINE_BITS = 40;

  /** More files than this do not fit. */
  public static final int MAX_FILES = 1 << (63 - LINE_BITS);

  private Position() {}

  public static long of(int file, long line) {
    return (long) file << LINE_BITS | line;
  }

  public static int file(long position) {
    return (int) (position >>> LINE_BITS);
  }

  public static long line(long position) {
    return position & ((1L << LINE_BITS) - 1);
  }
}
