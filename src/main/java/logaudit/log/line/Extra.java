package logaudit.log.line;

import java.util.List;

/**
 * An optional text field of a line. A constant here and its rows in rules/formats.csv are all that
 * a new one needs: it is then read, spilled, stored by nightly and listed by {@code requests}.
 */
public enum Extra {
  REFERER(1),
  SIGNATURE_AGENT(2);

  /** In the order of their ordinals. */
  public static final List<Extra> ALL = List.of(values());

  /** The nightly state stores it, so a tag is never changed or used again. */
  final byte tag;

  Extra(int tag) {
    this.tag = (byte) tag;
  }
}
