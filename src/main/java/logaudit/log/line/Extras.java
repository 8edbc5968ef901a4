package logaudit.log.line;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line's {@link Extra} fields as tagged values: a tag byte, a big-endian length, and the text.
 */
public final class Extras {
  private static final int HEADER = 1 + Integer.BYTES;

  private Extras() {}

  /** The bytes that {@link #write} will take. An empty field takes none. */
  public static int length(LogLine line) {
    int length = 0;
    for (Extra extra : Extra.ALL) {
      length += line.extra(extra).isEmpty() ? 0 : HEADER + line.extra(extra).length();
    }
    return length;
  }

  public static void write(LogLine line, ByteBuffer out) {
    for (Extra extra : Extra.ALL) {
      Slice text = line.extra(extra);
      if (!text.isEmpty()) {
        out.put(extra.tag).putInt(text.length()).put(text.bytes, text.from, text.length());
      }
    }
  }

  public static byte[] of(LogLine line) {
    ByteBuffer out = ByteBuffer.allocate(length(line));
    write(line, out);
    return out.array();
  }

  /** Sets all the line's optional fields from these values, passing over unknown tags. */
  public static void read(byte[] bytes, int from, int to, LogLine line) {
    Extra.ALL.forEach(extra -> line.extra(extra).clear());
    for (ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from); in.hasRemaining(); ) {
      byte tag = in.get();
      int end = in.getInt() + in.position();
      for (Extra extra : Extra.ALL) {
        if (extra.tag == tag) {
          line.extra(extra).set(bytes, in.position(), end);
        }
      }
      in.position(end);
    }
  }

  /** Every field by its JSON key, with null for those that the values lack. */
  public static Map<String, @Nullable String> texts(byte[] values) {
    LogLine line = new LogLine();
    read(values, 0, values.length, line);
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    for (Extra extra : Extra.ALL) {
      Slice text = line.extra(extra);
      texts.put(extra.name().toLowerCase(Locale.ROOT), text.isEmpty() ? null : text.toString());
    }
    return texts;
  }
}
