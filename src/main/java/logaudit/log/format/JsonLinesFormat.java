package logaudit.log.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logaudit.log.field.About;
import logaudit.log.field.FormatTable;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadSettings;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/** One JSON object on each line. */
public record JsonLinesFormat(KeyNames vocabulary, List<String> keys)
    implements LineFormat, KeyedFormat {
  public static @Nullable Format of(List<Slice> lines, ReadSettings settings) {
    List<String> keys = keys(lines);
    return keys.isEmpty()
        ? null
        : new JsonLinesFormat(FormatTable.vocabularyFor(keys, settings), keys);
  }

  public static List<String> keys(List<Slice> lines) {
    Set<String> keys = new LinkedHashSet<>();
    for (Slice line : lines) {
      if (line.bytes[line.from] == '{' && !addKeys(line.bytes, line.from, line.to, keys)) {
        byte[] mended = JsonEntry.repair(line.bytes, line.from, line.to);
        addKeys(mended, 0, mended.length, keys);
      }
    }
    return List.copyOf(keys);
  }

  private static boolean addKeys(byte[] bytes, int from, int to, Set<String> keys) {
    try {
      return JsonEntry.addKeys(JsonEntry.JSON.createParser(bytes, from, to - from), keys);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public About about() {
    return vocabulary.about("JSON");
  }

  @Override
  public Parser parser(LineBuilder builder) {
    JsonEntry entry = new JsonEntry(this, builder);
    return (bytes, from, to) -> {
      int end = bytes[to - 1] == ',' ? to - 1 : to;
      if (bytes[from] != '{' || bytes[end - 1] != '}') {
        return ParseOutcome.MALFORMED;
      }
      ParseOutcome outcome = read(entry, bytes, from, end);
      if (outcome == null) {
        byte[] mended = JsonEntry.repair(bytes, from, end);
        outcome = read(entry, mended, 0, mended.length);
      }
      return outcome == null ? ParseOutcome.MALFORMED : outcome;
    };
  }

  /** Null for what is not one JSON object. */
  private static @Nullable ParseOutcome read(JsonEntry entry, byte[] bytes, int from, int to) {
    try (JsonParser json = JsonEntry.JSON.createParser(bytes, from, to - from)) {
      ParseOutcome outcome = json.nextToken() == JsonToken.START_OBJECT ? entry.read(json) : null;
      return json.nextToken() == null ? outcome : null;
    } catch (IOException e) {
      return null;
    }
  }
}
