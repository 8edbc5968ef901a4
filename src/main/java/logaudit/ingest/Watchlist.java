package logaudit.ingest;

import java.util.BitSet;
import logaudit.base.Mergeable;

/**
 * The addresses whose behaviour is worth a closer look, noted while reading. It has a fixed size
 * and errs only by holding too many, which costs time and changes no result.
 */
public final class Watchlist implements Mergeable<Watchlist> {
  private static final long serialVersionUID = 1;
  private static final int BITS = 22;

  /** A proxy carries many browsers' requests, so one in this many is enough to notice it. */
  private static final int BROWSER_SAMPLE = 16;

  private final BitSet odd = new BitSet();
  private final BitSet listedCrawlers = new BitSet();
  private final BitSet browsers = new BitSet();

  /** It sent a tool's header, or a probe. */
  void addOdd(long client) {
    odd.set(bit(client));
  }

  void addListedCrawler(long client) {
    listedCrawlers.set(bit(client));
  }

  void addBrowser(long client, long lineHash) {
    if ((lineHash & (BROWSER_SAMPLE - 1)) == 0) {
      browsers.set(bit(client));
    }
  }

  public boolean isEmpty() {
    return odd.isEmpty() && !listedCrawlers.intersects(browsers);
  }

  public boolean contains(long client) {
    int bit = bit(client);
    return odd.get(bit) || (listedCrawlers.get(bit) && browsers.get(bit));
  }

  private static int bit(long client) {
    return (int) (client >>> (Long.SIZE - BITS));
  }

  @Override
  public void merge(Watchlist other) {
    odd.or(other.odd);
    listedCrawlers.or(other.listedCrawlers);
    browsers.or(other.browsers);
  }
}
