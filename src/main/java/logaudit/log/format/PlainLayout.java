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

  /** Up to a word of fixed text, and the value after it. */
  record Step(long text, long mask, int length, int value, @Nullable Step next) {}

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
    int length = Math.min(Long.BYTES, text.length - from);
    long word = Bytes.word(Arrays.copyOfRange(text, from, from + Long.BYTES), 0);
    long mask = length == 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * length);
    return from + length == text.length
        ? new Step(word, mask, length, value, next)
        : new Step(word, mask, length, NOTHING, prepend(text, from + length, value, next));
  }
}
