package logaudit.log.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import logaudit.base.Fingerprints;

/** A run of bytes in someone else's buffer. It is reused, so copy what you keep. */
public final class Slice {
  private static final byte[] NOTHING = {};

  public byte[] bytes = NOTHING;
  public int from;
  public int to;

  /** 0 unless the reader worked it out on its way. */
  private long fingerprint;

  public void set(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    fingerprint = 0;
  }

  public void set(byte[] bytes, int from, int to, long fingerprint) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    this.fingerprint = fingerprint;
  }

  /** See {@link Fingerprints}. */
  public long fingerprint() {
    return fingerprint != 0 ? fingerprint : Fingerprints.of(bytes, from, to);
  }

  public void set(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    set(encoded, 0, encoded.length);
  }

  public void clear() {
    from = 0;
    to = 0;
    fingerprint = 0;
  }

  public int length() {
    return to - from;
  }

  public boolean isEmpty() {
    return from == to;
  }

  @Override
  public String toString() {
    return new String(bytes, from, to - from, UTF_8);
  }
}
