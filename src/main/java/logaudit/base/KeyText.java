package logaudit.base;

import java.util.Arrays;

/**
 * A text in someone else's array, with its {@link Fingerprints fingerprint}. It is filled again for
 * each text.
 */
public final class KeyText {
  public byte[] bytes = {};
  public int from;
  public int to;
  public long fingerprint;

  public KeyText set(byte[] source, int start, int end) {
    bytes = source;
    from = start;
    to = end;
    fingerprint = Fingerprints.of(source, start, end);
    return this;
  }

  public KeyText set(byte[] source) {
    return set(source, 0, source.length);
  }

  public byte[] copy() {
    return Arrays.copyOfRange(bytes, from, to);
  }
}
