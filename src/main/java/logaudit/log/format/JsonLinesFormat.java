package logaudit.log.format;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logaudit.base.Bytes;
import logaudit.log.field.About;
import logaudit.log.field.FormatTable;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadSettings;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/**
 * One JSON object on each line.
 *
 * @param prefixed a logger's own text comes before the object
 */
public record JsonLinesFormat(KeyNames vocabulary, List<String> keys, boolean prefixed)
    implements LineFormat, KeyedFormat {
  public static @Nullable JsonLinesFormat of(List<Slice> lines, ReadSettings settings) {
    long withPrefix =
        lines.stream()
            .filter(line -> objectStart(line.bytes, line.from, line.to) > line.from)
            .count();
    boolean prefixed = withPrefix * 2 > lines.size();
    List<String> keys = keys(lines, prefixed);
    return keys.isEmpty()
        ? null
        : new JsonLinesFormat(FormatTable.vocabularyFor(keys, settings), keys, prefixed);
  }

  public static List<String> keys(List<Slice> lines, boolean prefixed) {
    Set<String> keys = new LinkedHashSet<>();
    for (Slice line : lines) {
      int start = objectStart(line.bytes, line.from, line.to);
      if (start >= 0
          && (prefixed || start == line.from)
          && !addKeys(line.bytes, start, line.to, keys)) {
        byte[] mended = JsonEntry.repair(line.bytes, start, line.to);
        addKeys(mended, 0, mended.length, keys);
      }
    }
    if (prefixed) {
      keys.add(PREFIX_TIME);
    }
    return List.copyOf(keys);
  }

  /** Where the object that ends the line starts, or -1. */
  private static int objectStart(byte[] bytes, int from, int to) {
    int start = Bytes.find(bytes, from, to, '{');
    return start < to && bytes[objectEnd(bytes, to) - 1] == '}' ? start : -1;
  }

  private static int objectEnd(byte[] bytes, int to) {
    return bytes[to - 1] == ',' ? to - 1 : to;
  }

  private static boolean addKeys(byte[] bytes, int from, int to, Set<String> keys) {
    try {
      return JsonEntry.addKeys(JsonEntry.JSON.createParser(bytes, from, to - from), keys);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public JsonLinesFormat with(KeyNames names) {
    return new JsonLinesFormat(names, keys, prefixed);
  }

  @Override
  public About about() {
    return vocabulary.about("JSON");
  }

  @Override
  public Parser parser(LineBuilder builder) {
    JsonEntry entry = new JsonEntry(this, builder);
    Slice prefix = new Slice();
    return new Parser() {
      @Override
      public ParseOutcome parse(byte[] bytes, int from, int to) {
        return read(bytes, from, to, entry, prefix);
      }

      @Override
      public @Nullable PlainLayout plain() {
        return prefixed ? null : entry.plain();
      }
    };
  }

  private ParseOutcome read(byte[] bytes, int from, int to, JsonEntry entry, Slice prefix) {
    int start = objectStart(bytes, from, to);
    if (start < 0 || (start > from && !prefixed)) {
      boolean message = prefixed && vocabulary.isKnownFormat() && start < 0;
      return message && !LineSigns.showRequest(bytes, from, to)
          ? ParseOutcome.MESSAGE
          : ParseOutcome.MALFORMED;
    }
    prefix.set(bytes, from, start);
    ParseOutcome outcome = entry.read(bytes, start, objectEnd(bytes, to), prefix);
    if (outcome == null) {
      byte[] mended = JsonEntry.repair(bytes, start, objectEnd(bytes, to));
      outcome = entry.read(mended, 0, mended.length, prefix);
    }
    // A request in another layout has none of this format's keys either.
    return outcome == null
            || (outcome == ParseOutcome.MESSAGE && LineSigns.showAgent(bytes, from, to))
        ? ParseOutcome.MALFORMED
        : outcome;
  }
}
