package logaudit.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import logaudit.base.Mergeable;

/**
 * The addresses that behave like browsers: they load assets or send a referer. It has a fixed size,
 * and errs only by taking an address for a browser's, which clears a suspect.
 */
public final class Browsing implements Mergeable<Browsing> {
  private static final long serialVersionUID = 1;
  private static final int BITS = 24;

  private static final byte[] SITE_ICON = "/favicon.ico".getBytes(UTF_8);

  private final BitSet addresses = new BitSet();

  public void add(long client) {
    addresses.set((int) (client >>> (Long.SIZE - BITS)));
  }

  public boolean contains(long client) {
    return addresses.get((int) (client >>> (Long.SIZE - BITS)));
  }

  @Override
  public void merge(Browsing other) {
    addresses.or(other.addresses);
  }

  /** Crawlers fetch it too, without showing any page. */
  public static boolean isSiteIcon(byte[] target, int from, int to) {
    return Arrays.equals(target, from, to, SITE_ICON, 0, SITE_ICON.length);
  }
}
