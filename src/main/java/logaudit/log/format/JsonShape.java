package logaudit.log.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import logaudit.base.Bytes;
import logaudit.log.field.Binding;
import logaudit.log.field.EntrySink;
import logaudit.log.io.Scratch;
import logaudit.log.line.Extra;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/**
 * The text between the values of one JSON line. A logger writes the same keys in the same order
 * line after line, so comparing that text does the parser's work in far less time. A line that fits
 * is the same JSON with other values; any other goes to the parser.
 */
final class JsonShape {
  private static final String[] WORDS = {"null", "true", "false"};

  /** One more than there are values: the last closes the object. */
  private final byte[][] between;

  private final @Nullable Binding[] bindings;
  private final Slice value = new Slice();
  private final BitSet quoted = new BitSet();

  /**
   * Learns from a line that the parser has read.
   *
   * @param bound the bindings of the values that mean something, by their offset from {@code from}
   */
  JsonShape(byte[] bytes, int from, int to, Map<Long, Binding> bound) {
    List<byte[]> texts = new ArrayList<>();
    List<@Nullable Binding> meanings = new ArrayList<>();
    int textStart = from;
    for (int at = from; at < to; ) {
      int end = isStructure(bytes[at]) ? at + 1 : Math.max(at + 1, valueEnd(bytes, at, to));
      if (!isStructure(bytes[at]) && !isKey(bytes, end, to)) {
        quoted.set(texts.size(), bytes[at] == '"');
        texts.add(Arrays.copyOfRange(bytes, textStart, at));
        meanings.add(bound.get((long) at - from));
        textStart = end;
      }
      at = end;
    }
    texts.add(Arrays.copyOfRange(bytes, textStart, to));
    between = texts.toArray(new byte[0][]);
    bindings = meanings.toArray(new Binding[0]);
  }

  /**
   * Null unless it has the values of a combined line, each once, and otherwise only unused texts.
   */
  @Nullable PlainLayout plain() {
    int[] values = IntStream.range(0, bindings.length).map(this::plainValue).toArray();
    int[] used =
        IntStream.of(values).filter(value -> value != PlainLayout.UNUSED_TEXT).sorted().toArray();
    if (!Arrays.equals(
        used, IntStream.rangeClosed(PlainLayout.CLIENT, PlainLayout.AGENT).toArray())) {
      return null;
    }
    List<byte[]> texts = new ArrayList<>();
    for (int at = 0; at < between.length; at++) {
      String text = new String(between[at], ISO_8859_1);
      texts.add(
          ((at > 0 && quoted.get(at - 1) ? "\"" : "") + text + (quoted.get(at) ? "\"" : ""))
              .getBytes(ISO_8859_1));
    }
    return new PlainLayout(PlainLayout.steps(texts, values), LogLine.UNKNOWN, null);
  }

  private int plainValue(int index) {
    Binding binding = bindings[index];
    if (binding == null || binding.isCondition()) {
      return binding == null && quoted.get(index) ? PlainLayout.UNUSED_TEXT : PlainLayout.NOTHING;
    }
    int value =
        switch (binding.field) {
          case CLIENT -> PlainLayout.CLIENT;
          case TIME -> PlainLayout.TIME;
          case REQUEST -> PlainLayout.REQUEST;
          case STATUS -> PlainLayout.STATUS;
          case SIZE -> PlainLayout.SIZE;
          case AGENT -> PlainLayout.AGENT;
          default -> binding.is(Extra.REFERER) ? PlainLayout.REFERER : PlainLayout.NOTHING;
        };
    boolean number = value == PlainLayout.STATUS || value == PlainLayout.SIZE;
    return number || quoted.get(index) ? value : PlainLayout.NOTHING;
  }

  /** Gives the line's values, or returns false if it has another shape. */
  boolean read(byte[] bytes, int from, int to, EntrySink values, Scratch scratch) {
    int at = from;
    for (int index = 0; index < bindings.length; index++) {
      int start = at + between[index].length;
      if (start >= to || !standsAt(between[index], bytes, at)) {
        return false;
      }
      if (bytes[start] == '"') {
        int stop = Bytes.findEither(bytes, start + 1, to, '"', '\\');
        int quote = stop < to && bytes[stop] == '\\' ? Bytes.closingQuote(bytes, stop, to) : stop;
        value.set(bytes, start + 1, quote);
        if (stop < quote && bindings[index] != null) {
          scratch.unescape(value);
        }
        at = quote + 1;
      } else {
        at = valueEnd(bytes, start, to);
        if (at == start) {
          return false;
        }
        value.set(bytes, start, bytes[start] == 'n' ? start : at);
      }
      values.put(bindings[index], value);
    }
    return to - at == between[bindings.length].length
        && standsAt(between[bindings.length], bytes, at);
  }

  private static boolean standsAt(byte[] text, byte[] bytes, int from) {
    if (text.length < Long.BYTES) {
      return Arrays.equals(text, 0, text.length, bytes, from, from + text.length);
    }
    int last = text.length - Long.BYTES;
    long differences = Bytes.word(text, last) ^ Bytes.word(bytes, from + last);
    for (int at = 0; at < last; at += Long.BYTES) {
      differences |= Bytes.word(text, at) ^ Bytes.word(bytes, from + at);
    }
    return differences == 0;
  }

  /** Past a string's closing quote, or past a number, true, false or null. */
  private static int valueEnd(byte[] bytes, int from, int to) {
    if (bytes[from] == '"') {
      return Math.min(to, Bytes.closingQuote(bytes, from + 1, to) + 1);
    }
    int end = from;
    while (end < to
        && (Bytes.isDigit(bytes[end])
            || bytes[end] == '.'
            || bytes[end] == '-'
            || (end > from && (bytes[end] == '+' || (bytes[end] | 0x20) == 'e')))) {
      end++;
    }
    for (int word = 0; end == from && word < WORDS.length; word++) {
      end += Bytes.startsWith(bytes, from, to, WORDS[word]) ? WORDS[word].length() : 0;
    }
    return end;
  }

  private static boolean isStructure(byte text) {
    return "{}[]:, \t\r".indexOf(text) >= 0;
  }

  private static boolean isKey(byte[] bytes, int end, int to) {
    int at = end;
    while (at < to && bytes[at] <= ' ') {
      at++;
    }
    return at < to && bytes[at] == ':';
  }
}
