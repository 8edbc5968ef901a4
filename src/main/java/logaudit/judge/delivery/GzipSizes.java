package logaudit.judge.delivery;

import java.util.zip.Deflater;

/** The sizes that a server may log for a file that it sent with gzip. */
final class GzipSizes {
  private static final int HEADER_AND_TRAILER = 18;

  /** nginx counts the framing of a chunked body. */
  private static final int MAX_FRAMING = 16;

  private GzipSizes() {}

  static boolean fits(byte[] file, long size) {
    return size >= gzipped(file, Deflater.BEST_COMPRESSION)
        && size <= gzipped(file, Deflater.BEST_SPEED) + MAX_FRAMING;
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
