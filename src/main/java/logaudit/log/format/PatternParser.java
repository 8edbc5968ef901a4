package logaudit.log.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import logaudit.log.field.Field;
import logaudit.log.field.FieldValues;
import logaudit.log.field.KeyNames.Binding;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.io.Bytes;
import logaudit.log.io.Scratch;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Reads each variable up to the text that follows it in the format string. It never goes back. */
final class PatternParser implements LineFormat.Parser {
  private static final Set<Field> ESSENTIAL =
      EnumSet.of(Field.REQUEST, Field.URL, Field.PATH, Field.QUERY, Field.AGENT, Field.FORWARDED);

  private final FieldValues values;
  private final Scratch scratch;
  private final List<@Nullable Binding> bindings;
  private final byte[][] following;

  /** How often the first byte of the following text occurs inside the value. */
  private final int[] inside;

  private final Slice cell = new Slice();
  private int lastEssential;

  /** How many spaces a line has after an agent that only a space sets off; else 0. */
  private int spacesAfterAgent;

  PatternParser(PatternFormat format, LineBuilder builder) {
    values = format.values(builder);
    scratch = builder.scratch;
    bindings = format.vocabulary().bindings(format.keys());
    following = new byte[bindings.size()][];
    inside = new int[bindings.size()];
    for (int index = 0; index < following.length; index++) {
      PatternFormat.Part part = format.parts().get(index);
      String text = index == 0 ? part.following().stripLeading() : part.following();
      following[index] = text.getBytes(UTF_8);
      if (!text.isEmpty()) {
        inside[index] = (int) part.shape().chars().filter(c -> c == text.charAt(0)).count();
      }
      if (spacesAfterAgent > 0) {
        spacesAfterAgent += (int) (part.shape() + text).chars().filter(c -> c == ' ').count();
      } else if (fieldAt(index) == Field.AGENT && text.equals(" ")) {
        spacesAfterAgent = 1;
      }
      lastEssential = ESSENTIAL.contains(fieldAt(index)) ? index : lastEssential;
    }
  }

  private @Nullable Field fieldAt(int index) {
    Binding binding = bindings.get(index);
    return binding == null ? null : binding.field();
  }

  @Override
  public ParseOutcome parse(byte[] bytes, int from, int to) {
    values.begin();
    if (!matches(following[0], bytes, from, to)) {
      return ParseOutcome.MALFORMED;
    }
    int at = from + following[0].length;
    for (int index = 1; index < following.length; index++) {
      int end = at > to ? -1 : valueEnd(index, bytes, at, to);
      if (end < 0) {
        // Vendors add fields at the end over the years, so older lines stop sooner.
        return index > lastEssential ? values.finish() : ParseOutcome.MALFORMED;
      }
      if (bindings.get(index) != null) {
        cell.set(bytes, at, end);
        scratch.unescape(cell);
        values.put(bindings.get(index), cell);
      }
      at = end + following[index].length;
    }
    return values.finish();
  }

  private int valueEnd(int index, byte[] bytes, int from, int to) {
    byte[] text = following[index];
    if (text.length == 0) {
      return endWithoutText(index, bytes, from, to);
    }
    if (spacesAfterAgent > 0 && fieldAt(index) == Field.AGENT) {
      return endOfBareAgent(bytes, from, to);
    }
    if (text.length == 1 && text[0] == ':' && fieldAt(index) == Field.CLIENT) {
      return endBeforePort(index, bytes, from, to);
    }
    int toPass = inside[index];
    for (int at = from; at < to; at++) {
      if (bytes[at] == '\\') {
        at++;
      } else if (bytes[at] == text[0]
          && toPass-- <= 0
          && !(text[0] == ' ' && continuesList(index, bytes, from, at))
          && matches(text, bytes, at, to)) {
        return at;
      }
    }
    return text.length == 1 && text[0] == ' ' ? to : -1;
  }

  /** An agent holds any number of spaces, so its end is counted from the line's. */
  private int endOfBareAgent(byte[] bytes, int from, int to) {
    int end = to;
    for (int space = 0; space < spacesAfterAgent && end > from; space++) {
      end = Bytes.findLast(bytes, from, end, ' ');
    }
    return end < from ? -1 : end;
  }

  /** An IPv6 address has colons of its own, and servers write no brackets around it. */
  private int endBeforePort(int index, byte[] bytes, int from, int to) {
    byte[] afterPort = index + 1 < following.length ? following[index + 1] : new byte[0];
    char stop = afterPort.length == 0 ? ' ' : (char) (afterPort[0] & 0xff);
    int end = Bytes.find(bytes, from, to, stop);
    int colon = stop == ':' ? end : Bytes.findLast(bytes, from, end, ':');
    return colon < from || colon == to ? -1 : colon;
  }

  /** Forwarded addresses and upstream values are lists with a space after each comma. */
  private boolean continuesList(int index, byte[] bytes, int from, int space) {
    Field field = fieldAt(index);
    return space > from && bytes[space - 1] == ',' && (field == null || field == Field.FORWARDED);
  }

  /** The last variable, or one that touches the next, as in $host$request_uri. */
  private int endWithoutText(int index, byte[] bytes, int from, int to) {
    if (index == following.length - 1) {
      return to;
    }
    Field next = fieldAt(index + 1);
    byte[] text = following[index + 1];
    char stop = text.length == 0 ? ' ' : (char) (text[0] & 0xff);
    if (next == Field.QUERY) {
      return Bytes.findEither(bytes, from, to, '?', stop);
    }
    return Bytes.findEither(
        bytes, from, to, next == Field.URL || next == Field.PATH ? '/' : stop, stop);
  }

  /** At the line's end, the text may lack what follows its first space. */
  private static boolean matches(byte[] text, byte[] bytes, int at, int to) {
    int length = Math.min(text.length, to - at);
    return (length == text.length || (length > 0 && text[length] == ' '))
        && Arrays.equals(text, 0, length, bytes, at, at + length);
  }
}
