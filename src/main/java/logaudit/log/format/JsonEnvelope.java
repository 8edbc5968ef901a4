package logaudit.log.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Set;
import logaudit.log.io.Scratch;
import logaudit.log.line.Slice;

/** A line as a JSON string: Docker's json-file, journalctl -o json, or a log shipper's output. */
final class JsonEnvelope implements Envelope {
  private static final Set<String> KEYS = Set.of("log", "MESSAGE", "message", "textPayload");

  private final Scratch scratch = new Scratch();
  private final PrefixEnvelope prefix = new PrefixEnvelope();
  private boolean errorOutput;

  @Override
  public boolean open(Slice line) {
    if (line.bytes[line.from] != '{') {
      return false;
    }
    scratch.reset();
    errorOutput = false;
    boolean found = false;
    try (JsonParser json = JsonEntry.JSON.createParser(line.bytes, line.from, line.length())) {
      json.nextToken();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        if (json.nextToken() == JsonToken.VALUE_STRING && !found && KEYS.contains(key)) {
          scratch.encode(
              line, json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
          found = true;
        } else if (key.equals("stream")) {
          errorOutput = "stderr".equals(json.getText());
        }
        json.skipChildren();
      }
    } catch (IOException e) {
      return found;
    }
    while (found && !line.isEmpty() && (line.bytes[line.to - 1] & 0xff) <= ' ') {
      line.to--;
    }
    if (found) {
      prefix.open(line);
    }
    return found;
  }

  @Override
  public boolean isErrorOutput() {
    return errorOutput;
  }
}
