package logaudit.log.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logaudit.base.ByteOrderMarks;
import logaudit.base.Words;
import logaudit.log.field.About;
import logaudit.log.field.FormatTable;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadSettings;
import logaudit.log.io.LogText;
import logaudit.log.line.Slice;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * JSON objects in arrays, or spread over several lines each, as exports and jq write them.
 *
 * @param arrayKey the key of the array that holds the entries, as in an API's answer; else null
 */
public record JsonDocumentFormat(KeyNames vocabulary, List<String> keys, @Nullable String arrayKey)
    implements RecordFormat {
  private static final int MAX_ARRAY_KEYS = 4;

  /** The ways to read the head: its outermost objects, then those of each array that has a key. */
  public static List<JsonDocumentFormat> of(Head head, ReadSettings settings) {
    List<@Nullable String> arrayKeys = new ArrayList<>();
    arrayKeys.add(null);
    untilFault(
        head,
        json -> {
          String key = arrayKeyOf(json);
          if (key != null && !arrayKeys.contains(key) && arrayKeys.size() <= MAX_ARRAY_KEYS) {
            arrayKeys.add(key);
          }
        });
    List<JsonDocumentFormat> formats = new ArrayList<>();
    for (String arrayKey : arrayKeys) {
      Set<String> keys = new LinkedHashSet<>();
      untilFault(
          head,
          json -> {
            if (startsEntry(json, arrayKey) && keys.size() < JsonEntry.MAX_KEYS) {
              JsonEntry.addKeys(json, "", keys);
            }
          });
      if (!keys.isEmpty()) {
        formats.add(
            new JsonDocumentFormat(
                FormatTable.vocabularyFor(keys, settings), List.copyOf(keys), arrayKey));
      }
    }
    return formats;
  }

  /** Visits each object's start. Returns false at a fault, such as the head's cut end. */
  private static boolean untilFault(Head head, IOConsumer<JsonParser> visitor) {
    try (JsonParser json = open(head.stream())) {
      while (json.nextToken() != null) {
        if (json.currentToken() == JsonToken.START_OBJECT) {
          visitor.accept(json);
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static @Nullable String arrayKeyOf(JsonParser json) {
    JsonStreamContext outer = json.getParsingContext().getParent();
    return outer.inArray() ? outer.getParent().getCurrentName() : null;
  }

  private static boolean startsEntry(JsonParser json, @Nullable String arrayKey) {
    return json.currentToken() == JsonToken.START_OBJECT
        && (arrayKey == null || arrayKey.equals(arrayKeyOf(json)));
  }

  private static JsonParser open(LogText stream) throws IOException {
    return JsonEntry.JSON
        .createParser(ByteOrderMarks.remove(stream).bytes())
        .disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
  }

  @Override
  public JsonDocumentFormat with(KeyNames names) {
    return new JsonDocumentFormat(names, keys, arrayKey);
  }

  @Override
  public About about() {
    return vocabulary.about("JSON");
  }

  @Override
  public Entries entries(LogText stream, LineBuilder builder) {
    return new JsonObjects(stream, new JsonEntry(this, builder), arrayKey);
  }

  private static final class JsonObjects implements Entries {
    private final LogText stream;
    private final JsonEntry entry;
    private final @Nullable String arrayKey;
    private final Slice noPrefix = new Slice();
    private @Nullable JsonParser json;
    private long number;
    private boolean broken;

    JsonObjects(LogText stream, JsonEntry entry, @Nullable String arrayKey) {
      this.arrayKey = arrayKey;
      this.stream = stream;
      this.entry = entry;
    }

    @Override
    public @Nullable ParseOutcome next() {
      long last = number;
      try {
        if (json == null) {
          json = open(stream);
        }
        while (!broken && json.nextToken() != null) {
          if (startsEntry(json, arrayKey)) {
            number = Math.max(last + 1, json.currentTokenLocation().getLineNr());
            return entry.read(json, noPrefix);
          }
        }
        return null;
      } catch (IOException e) {
        broken = true;
        number = Math.max(last + 1, number);
        stream.note(
            stream.name()
                + " stops being JSON at line "
                + Words.number(number)
                + ". Only the entries before it were read.");
        return ParseOutcome.MALFORMED;
      }
    }

    @Override
    public long number() {
      return number;
    }
  }
}
