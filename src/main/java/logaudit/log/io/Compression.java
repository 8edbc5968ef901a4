package logaudit.log.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** Known by signature here, so that a plain log does not load the library. */
enum Compression {
  GZIP,
  ZSTD,
  BZIP2,
  XZ;

  static @Nullable Compression of(byte[] head) {
    String start = new String(head, ISO_8859_1);
    if (start.startsWith("\037\213")) {
      return GZIP;
    }
    // The second is a skippable frame, which pzstd writes first.
    if (start.startsWith("(\265/\375") || start.startsWith("P*M\030")) {
      return ZSTD;
    }
    if (start.startsWith("BZh")) {
      return BZIP2;
    }
    return start.startsWith("\3757zXZ") ? XZ : null;
  }
}
