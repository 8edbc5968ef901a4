package logaudit.ingest;

import java.io.Serializable;
import java.util.BitSet;
import logaudit.base.Mergeable;

/**
 * The addresses whose behaviour is worth a closer look, noted while reading. It has a fixed size
 * and errs only by holding too many, which costs time and changes no result.
 */
public final class Watchlist implements Mergeable<Watchlist> {
  private static final int BITS = 22;
  private static final int COARSE_BITS = 14;

  /** A proxy carries many browsers' requests, so one in this many is enough to notice it. */
  private static final int BROWSER_SAMPLE = 16;

  private final BitSet watched = new BitSet();
  private final Noted listedCrawlers = new Noted();
  private final Noted browsers = new Noted();
  private final int[] recentCrawlers = new int[1 << 11];

  /** Small enough to stay in the processor's cache, and it rules out nearly every address. */
  private final long[] coarse = new long[(1 << COARSE_BITS) / Long.SIZE];

  /** It sent a tool's header, a probe or a password. */
  void addOdd(long client) {
    watched.set(bit(client));
  }

  void addListedCrawler(long client) {
    int bit = bit(client);
    if (recentCrawlers[bit & (recentCrawlers.length - 1)] != ~bit) {
      recentCrawlers[bit & (recentCrawlers.length - 1)] = ~bit;
      listedCrawlers.add(bit);
    }
  }

  void addBrowser(long client, long lineHash) {
    if ((lineHash & (BROWSER_SAMPLE - 1)) == 0) {
      browsers.add(bit(client));
    }
  }

  @Override
  public void merge(Watchlist other) {
    watched.or(other.watched);
    listedCrawlers.merge(other.listedCrawlers);
    browsers.merge(other.browsers);
  }

  /** Call it once all is read. An address that both browsers and crawlers use may be a proxy's. */
  public Watchlist concluded() {
    Watchlist result = new Watchlist();
    long[] ofCrawlers = listedCrawlers.all();
    long[] ofBrowsers = browsers.all();
    for (int at = 0; at < Math.min(ofCrawlers.length, ofBrowsers.length); at++) {
      for (long both = ofCrawlers[at] & ofBrowsers[at]; both != 0; both &= both - 1) {
        result.watched.set(Long.SIZE * at + Long.numberOfTrailingZeros(both));
      }
    }
    result.watched.or(watched);
    result.watched.stream()
        .map(bit -> bit >>> (BITS - COARSE_BITS))
        .forEach(bit -> result.coarse[bit / Long.SIZE] |= 1L << bit);
    return result;
  }

  public boolean isEmpty() {
    return watched.isEmpty();
  }

  public boolean contains(long client) {
    int bit = (int) (client >>> (Long.SIZE - COARSE_BITS));
    return (coarse[bit / Long.SIZE] & (1L << bit)) != 0 && watched.get(bit(client));
  }

  private static int bit(long client) {
    return (int) (client >>> (Long.SIZE - BITS));
  }

  /** Each write to a large set waits for memory. Written in a row, they all wait at once. */
  private static final class Noted implements Serializable {
    private long[] bits = {};
    private final int[] waiting = new int[256];
    private int size;

    void add(int bit) {
      waiting[size++] = bit;
      if (size == waiting.length) {
        all();
      }
    }

    long[] all() {
      if (size > 0 && bits.length == 0) {
        bits = new long[(1 << BITS) / Long.SIZE];
      }
      long[] words = bits;
      for (int at = size - 1; at >= 0; at--) {
        words[waiting[at] >>> 6] |= 1L << waiting[at];
      }
      size = 0;
      return words;
    }

    void merge(Noted other) {
      long[] theirs = other.all();
      bits = all().length == 0 ? theirs : bits;
      for (int at = 0; at < theirs.length; at++) {
        bits[at] |= theirs[at];
      }
    }
  }
}
