package logaudit.judge.delivery;

import java.util.zip.Deflater;

/** The sizes that a server may log for a file that it sent with gzip. */
record GzipSizes(long plain, long least, long most) {
  private static final int HEADER_AND_TRAILER = 18;

  /** nginx counts the framing of a chunked body. */
  private static final int MAX_FRAMING = 16;

  static GzipSizes of(byte[] file) {
    return new GzipSizes(
        file.length,
        gzipped(file, Deflater.BEST_COMPRESSION),
        gzipped(file, Deflater.BEST_SPEED) + MAX_FRAMING);
  }

  /** Whether one size is the file's, and the other that of its gzip. */
  boolean explains(long one, long other) {
    return (one == plain && other >= least && other <= most)
        || (other == plain && one >= least && one <= most);
  }

  private static long gzipped(byte[] file, int level) {
    Deflater deflater = new Deflater(level, true);
    deflater.setInput(file);
    deflater.finish();
    for (byte[] unused = new byte[1 << 12]; !deflater.finished(); ) {
      deflater.deflate(unused);
    }
    long size = deflater.getBytesWritten();
    deflater.end();
    return size + HEADER_AND_TRAILER;
  }
}
