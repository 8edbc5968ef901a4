package logaudit.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;
import logaudit.base.Mergeable;

/**
 * The addresses that behave like browsers: they load assets or send a referer. It has a fixed size,
 * and errs only by taking an address for a browser's, which clears a suspect.
 */
public final class Browsing implements Mergeable<Browsing> {
  private static final long serialVersionUID = 1;
  private static final int BITS = 24;
  private static final long[] ASSET_EXTENSIONS =
      Stream.of("css js mjs png jpg jpeg gif webp avif svg ico woff woff2 ttf otf eot".split(" "))
          .mapToLong(name -> pack(name.getBytes(UTF_8), 0, name.length()))
          .toArray();
  private static final int MAX_EXTENSION_LENGTH = 5;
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

  /** Whether a target's path ends like a style sheet, script, image or font. */
  public static boolean isAsset(byte[] target, int from, int to) {
    int end = from;
    while (end < to && target[end] != '?') {
      end++;
    }
    for (int dot = end - 1; dot > from && end - dot <= MAX_EXTENSION_LENGTH + 1; dot--) {
      if (target[dot] == '.') {
        long extension = pack(target, dot + 1, end);
        for (long known : ASSET_EXTENSIONS) {
          if (known == extension) {
            return true;
          }
        }
        return false;
      }
    }
    return false;
  }

  /** Crawlers fetch it too, without showing any page. */
  public static boolean isSiteIcon(byte[] target, int from, int to) {
    return Arrays.equals(target, from, to, SITE_ICON, 0, SITE_ICON.length);
  }

  private static long pack(byte[] text, int from, int to) {
    long packed = 0;
    for (int at = from; at < to; at++) {
      packed = packed << 8 | (text[at] & 0xff) | 0x20;
    }
    return packed;
  }
}
