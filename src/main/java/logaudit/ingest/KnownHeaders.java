package logaudit.ingest;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The first user agents that a run meets, by their hashes. A header is half a line, and these need
 * not be stored with each. Which they are depends on the threads, and changes no result.
 */
final class KnownHeaders implements Serializable {
  /** Room for all the headers of a large site's month. */
  static final int USUAL_CHARACTERS = 4 << 20;

  /** What an entry costs besides its text. */
  private static final int OVERHEAD = 100;

  private final Map<Long, String> byHash = new HashMap<>();
  private int room;

  KnownHeaders(int characters) {
    room = characters;
  }

  /**
   * Returns whether it is among them. Somebody may forge another's hash, so the texts are compared.
   */
  synchronized boolean offer(long hash, String header) {
    if (header.length() + OVERHEAD <= room && byHash.putIfAbsent(hash, header) == null) {
      room -= header.length() + OVERHEAD;
    }
    return header.equals(byHash.get(hash));
  }

  /** Once all is read. */
  String get(long hash) {
    return Objects.requireNonNull(byHash.get(hash));
  }
}
