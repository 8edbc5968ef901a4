package logaudit.log.format;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import logaudit.base.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * How a format writes its usual lines: an IPv4 client, a time as Apache has it, and texts without
 * escapes. {@link PlainLines} reads those in one go, and leaves all others to the format's parser.
 *
 * @param sizeOfDash what a dash in place of the size stands for
 * @param tail reads what follows the last step after a space; null if nothing may
 */
public record PlainLayout(Step first, long sizeOfDash, @Nullable CombinedTail tail) {
  // What a step reads. They are numbers, since a switch on an enum costs more than some steps do.
  static final int NOTHING = 0;
  static final int CLIENT = 1;
  static final int TIME = 2;
  static final int REQUEST = 3;
  static final int STATUS = 4;
  static final int SIZE = 5;
  static final int REFERER = 6;
  static final int AGENT = 7;
  static final int UNUSED_TEXT = 8;

  /** A referer after which the user agent follows, and no other value. */
  static final int HEADERS = 9;

  /**
   * Up to three words of fixed text, and the value after it. Most texts fit the first word, which
   * the mask cuts to their length. Of a longer one, the other two are its middle and its end.
   */
  record Step(
      long text, long mask, long middle, long end, int length, int value, @Nullable Step next) {
    boolean restStandsAt(byte[] bytes, int from) {
      int last = length - Long.BYTES;
      return ((Bytes.word(bytes, from + (last >> 1)) ^ middle)
              | (Bytes.word(bytes, from + last) ^ end))
          == 0;
    }
  }

  /** The steps for these values, which have one more text around them than they are. */
  static Step steps(List<byte[]> texts, int... values) {
    Step step = null;
    for (int at = values.length; at >= 0; at--) {
      int value = at == values.length ? NOTHING : values[at];
      boolean headers = value == REFERER && at == values.length - 2 && values[at + 1] == AGENT;
      step = prepend(texts.get(at), 0, headers ? HEADERS : value, step);
    }
    return Objects.requireNonNull(step);
  }

  private static Step prepend(byte[] text, int from, int value, @Nullable Step next) {
    int length = Math.min(3 * Long.BYTES, text.length - from);
    byte[] own = Arrays.copyOfRange(text, from, from + 3 * Long.BYTES);
    int last = Math.max(0, length - Long.BYTES);
    boolean ends = from + length == text.length;
    return new Step(
        Bytes.word(own, 0),
        length < Long.BYTES ? (1L << (Byte.SIZE * length)) - 1 : -1,
        Bytes.word(own, last >> 1),
        Bytes.word(own, last),
        length,
        ends ? value : NOTHING,
        ends ? next : prepend(text, from + length, value, next));
  }
}
