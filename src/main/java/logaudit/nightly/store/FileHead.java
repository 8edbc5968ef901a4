package logaudit.nightly.store;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import logaudit.base.Hashes;
import logaudit.base.Sha256;

/** The first bytes of a log's text, by which it is looked up under any name. */
public final class FileHead {
  /** Well past the header that all of a vendor's files share. */
  public static final int BYTES = 4096;

  /** Less than any line that can be read. */
  private static final int SHORTEST_START = 16;

  private final byte[] bytes;

  public FileHead(byte[] bytes) {
    this.bytes = bytes;
  }

  public int length() {
    return bytes.length;
  }

  public boolean startsWith(FileHead other) {
    return length() >= other.length()
        && Arrays.equals(bytes, 0, other.length(), other.bytes, 0, other.length());
  }

  public boolean isPartOfOneLine() {
    return length() < BYTES && IntStream.range(0, length()).noneMatch(at -> bytes[at] == '\n');
  }

  byte[] digest(int length) {
    MessageDigest digest = Sha256.start();
    digest.update(bytes, 0, length);
    return digest.digest();
  }

  /**
   * Hashes of the text up to each line break and each power of two, the longest last. A file that
   * grows keeps them, so the longest of a shorter text is among those of a longer one.
   */
  List<Long> starts() {
    List<Long> starts = new ArrayList<>();
    for (int end = Math.min(SHORTEST_START, length()); end > 0 && end <= length(); end++) {
      if (starts.isEmpty() || bytes[end - 1] == '\n' || Integer.bitCount(end) == 1) {
        starts.add(Hashes.of(bytes, 0, end));
      }
    }
    return starts;
  }
}
