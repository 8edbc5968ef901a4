package logaudit.ingest;

import logaudit.base.Bytes;
import logaudit.base.Fingerprints;
import logaudit.base.Hashes;
import logaudit.dedup.Line;
import logaudit.log.line.Slice;

/** Digests one thread's referers. They name very many pages, but few hosts. */
final class Referers {
  private static final int SLOT_BITS = 8;

  private final Senders senders;

  /** Pairs of the fingerprint of what stood before a path, and the sender that it names. */
  private final long[] recent = new long[2 << SLOT_BITS];

  Referers(Senders senders) {
    this.senders = senders;
  }

  /** What is kept of a page's referer: {@link Line#referer} and {@link Line#sender} in one word. */
  long digest(Slice referer) {
    byte[] bytes = referer.bytes;
    int host = Bytes.find(bytes, referer.from, referer.to, '/') + 2;
    int path = Bytes.find(bytes, Math.min(host, referer.to), referer.to, '/');
    long origin = Fingerprints.of(bytes, referer.from, path);
    int slot = 2 * (int) (origin >>> -SLOT_BITS);
    if (recent[slot] != origin) {
      recent[slot] = origin;
      recent[slot + 1] = senders.byReferer(bytes, referer.from, path);
    }
    long page = path == referer.to ? 0 : Hashes.of(bytes, path, referer.to);
    return page << Integer.SIZE | recent[slot + 1];
  }
}
