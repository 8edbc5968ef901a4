package logaudit.ingest;

import java.io.Serializable;
import java.util.Arrays;
import logaudit.base.LongSet;

/**
 * The first user agents that a run meets, numbered. A header is half a line, and these need not be
 * stored with each. Which they are depends on the threads, and changes no result.
 */
final class KnownHeaders implements Serializable {
  /** Room for all the headers of a large site's month. */
  static final int USUAL_CHARACTERS = 4 << 20;

  static final int NONE = -1;

  /** What an entry costs besides its text. */
  private static final int OVERHEAD = 100;

  private final LongSet hashes = new LongSet();
  private String[] texts = new String[64];
  private volatile int room;

  KnownHeaders(int characters) {
    room = characters;
  }

  /** Returns its number, or NONE. Somebody may forge another's hash, so the texts are compared. */
  int offer(long hash, String header) {
    return header.length() + OVERHEAD > room ? NONE : add(hash, header);
  }

  private synchronized int add(long hash, String header) {
    int before = hashes.size();
    int number = hashes.add(hash);
    if (number == before) {
      texts = number < texts.length ? texts : Arrays.copyOf(texts, 2 * number);
      texts[number] = header;
      room = room - header.length() - OVERHEAD;
    }
    return header.equals(texts[number]) ? number : NONE;
  }

  /** Once all is read. */
  String get(int number) {
    return texts[number];
  }
}
