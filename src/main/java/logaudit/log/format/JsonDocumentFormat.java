package logaudit.log.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logaudit.base.Words;
import logaudit.log.field.About;
import logaudit.log.field.FormatTable;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadSettings;
import logaudit.log.io.LogText;
import org.jspecify.annotations.Nullable;

/** JSON objects in arrays, or spread over several lines each, as exports and jq write them. */
public record JsonDocumentFormat(KeyNames vocabulary, List<String> keys) implements RecordFormat {
  public static @Nullable Format of(Head head, ReadSettings settings) {
    Set<String> keys = new LinkedHashSet<>();
    try {
      JsonEntry.addKeys(open(head.stream()), keys);
    } catch (IOException e) {
      return null;
    }
    return keys.isEmpty()
        ? null
        : new JsonDocumentFormat(FormatTable.vocabularyFor(keys, settings), List.copyOf(keys));
  }

  private static JsonParser open(LogText stream) throws IOException {
    stream.skipByteOrderMark();
    return JsonEntry.JSON.createParser(stream).disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
  }

  @Override
  public About about() {
    return vocabulary.about("JSON");
  }

  @Override
  public Entries entries(LogText stream, LineBuilder builder) {
    return new Objects(stream, new JsonEntry(this, builder));
  }

  private static final class Objects implements Entries {
    private final LogText stream;
    private final JsonEntry entry;
    private @Nullable JsonParser json;
    private long number;
    private boolean broken;

    Objects(LogText stream, JsonEntry entry) {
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
          if (json.currentToken() == JsonToken.START_OBJECT) {
            number = Math.max(last + 1, json.currentTokenLocation().getLineNr());
            return entry.read(json);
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
