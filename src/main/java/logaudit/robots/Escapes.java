package logaudit.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.HexFormat;
import logaudit.base.Bytes;
import logaudit.base.StandIn;

/** Percent-encoding, for rules and for request targets. */
public final class Escapes {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final byte[] ROOT = {'/'};

  /** What happens to an escape that is already there. */
  private enum Mode {
    KEEP,
    UPPER_CASE,
    NORMALISE
  }

  private Escapes() {}

  /**
   * A target as RFC 9309 compares it: no fragment, upper-case hex, bytes outside ASCII encoded and
   * unreserved characters decoded. Stand-ins are {@link StandIn#collapsed}. Returns the same array
   * when nothing changes.
   */
  public static byte[] normalised(byte[] target) {
    // One search finds '#', '%', a stand-in and all that is not ASCII.
    for (int at = 0; (at = Bytes.findBelow(target, at, target.length, '&')) < target.length; at++) {
      if (!isNormalEscape(target, at)) {
        return StandIn.collapsed(rewrite(target, Mode.NORMALISE));
      }
    }
    return target.length == 0 ? ROOT : target;
  }

  /** A target as Google's matcher takes it: its escapes stay as they were sent. */
  public static byte[] literal(byte[] target) {
    return StandIn.collapsed(rewrite(target, Mode.KEEP));
  }

  /** Encodes what is not ASCII in a text that has one char for each byte. */
  static String ascii(String raw) {
    return new String(rewrite(raw.getBytes(ISO_8859_1), Mode.KEEP), ISO_8859_1);
  }

  static String pattern(String path, boolean literal) {
    Mode mode = literal ? Mode.UPPER_CASE : Mode.NORMALISE;
    return new String(rewrite(path.getBytes(ISO_8859_1), mode), ISO_8859_1);
  }

  private static byte[] rewrite(byte[] text, Mode mode) {
    byte[] out = new byte[3 * text.length];
    int length = 0;
    for (int at = 0; at < text.length && text[at] != '#'; at++) {
      int value = text[at] & 0xff;
      boolean encode = value >= 0x80;
      int escaped = mode != Mode.KEEP && value == '%' ? Bytes.escaped(text, at, text.length) : -1;
      if (escaped >= 0) {
        value = escaped;
        encode = mode == Mode.UPPER_CASE || !isUnreserved(value);
        at += 2;
      }
      if (encode) {
        out[length++] = '%';
        out[length++] = (byte) HEX.toHighHexDigit(value);
        out[length++] = (byte) HEX.toLowHexDigit(value);
      } else {
        out[length++] = (byte) value;
      }
    }
    if (length == 0) {
      return ROOT;
    }
    return Arrays.equals(out, 0, length, text, 0, text.length) ? text : Arrays.copyOf(out, length);
  }

  private static boolean isNormalEscape(byte[] text, int at) {
    int value = text[at] == '%' ? Bytes.escaped(text, at, text.length) : -1;
    return value >= 0 && text[at + 1] < 'a' && text[at + 2] < 'a' && !isUnreserved(value);
  }

  private static boolean isUnreserved(int c) {
    return c < 0x80 && (Character.isLetterOrDigit(c) || "-._~".indexOf(c) >= 0);
  }
}
