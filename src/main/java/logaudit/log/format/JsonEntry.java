package logaudit.log.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.log.field.Binding;
import logaudit.log.field.EntrySink;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.io.Chunk;
import logaudit.log.io.Scratch;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Reads one JSON object into fields. A nested key's name is its path: request.uri. */
final class JsonEntry {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          // Clients choose header names, and so some of the keys.
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(64)
                  .maxStringLength(Chunk.MAX_LINE_LENGTH)
                  .build())
          .build();

  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|.)");
  static final int MAX_KEYS = 2000;

  /** After this many lines in a row of another shape, that one is learnt. */
  private static final int MAX_MISFITS = 16;

  /** An element of a list such as [{"name":"Host","value":"a.example"}], named in lower case. */
  private record Header(String name, String value) {
    /** Null for any other element. An object is read to its end. */
    static @Nullable Header read(JsonParser json) throws IOException {
      if (!json.isExpectedStartObjectToken()) {
        return null;
      }
      String name = null;
      String value = null;
      for (String part = json.nextFieldName(); part != null; part = json.nextFieldName()) {
        json.nextToken();
        if (part.equalsIgnoreCase("name") || part.equalsIgnoreCase("key")) {
          name = json.getValueAsString();
        } else if (part.equalsIgnoreCase("value")) {
          value = json.getValueAsString();
        }
        json.skipChildren();
      }
      return name == null || value == null
          ? null
          : new Header(name.toLowerCase(Locale.ROOT), value);
    }
  }

  private final class Key {
    final String path;
    final @Nullable Binding binding;
    final Map<String, Key> inside = new HashMap<>();
    @Nullable Boolean worthEntering;

    Key(String path) {
      this.path = path;
      this.binding = vocabulary.binding(path);
    }

    Key child(String name) {
      Key child = inside.get(name);
      if (child == null) {
        child = new Key(join(path, name));
        if (keysHeld++ < MAX_KEYS) {
          inside.put(name, child);
        }
      }
      return child;
    }

    boolean isWorthEntering() {
      if (worthEntering == null) {
        worthEntering = vocabulary.looksInside(path);
      }
      return worthEntering;
    }
  }

  private final KeyNames vocabulary;
  private final EntrySink values;
  private final Scratch scratch;
  private final Slice text = new Slice();
  private final Key root;
  private final LinePrefix prefix;
  private long keysHeld;

  /** The bindings of the last line's values by their offsets, while a shape is being learnt. */
  private @Nullable Map<Long, Binding> bound;

  private @Nullable JsonShape shape;
  private @Nullable PlainLayout plain;
  private int misfits;

  JsonEntry(KeyedFormat format, LineBuilder builder) {
    vocabulary = format.vocabulary();
    values = format.values(builder);
    scratch = builder.scratch;
    root = new Key("");
    prefix = new LinePrefix(vocabulary, values);
  }

  /** Reads a line. Null for what is not one JSON object. */
  @Nullable ParseOutcome read(byte[] bytes, int from, int to, Slice before) {
    if (shape != null) {
      values.begin();
      prefix.put(before.bytes, before.from, before.to);
      if (shape.read(bytes, from, to, values, scratch)) {
        misfits = 0;
        return values.finishUnlessMessage();
      }
    }
    bound = shape == null || ++misfits >= MAX_MISFITS ? new HashMap<>() : null;
    try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
      ParseOutcome outcome = json.nextToken() == JsonToken.START_OBJECT ? read(json, before) : null;
      if (json.nextToken() != null) {
        return null;
      }
      if (bound != null && outcome != null) {
        shape = new JsonShape(bytes, from, to, bound);
        plain = values.takesValuesAsWritten() ? shape.plain() : null;
        misfits = 0;
      }
      return outcome;
    } catch (IOException e) {
      return null;
    }
  }

  /** That of the shape which was learnt last, if it has one. */
  @Nullable PlainLayout plain() {
    return plain;
  }

  /** The parser stands on the object's opening brace. */
  ParseOutcome read(JsonParser json, Slice before) throws IOException {
    values.begin();
    prefix.put(before.bytes, before.from, before.to);
    object(json, root);
    return values.finishUnlessMessage();
  }

  private void object(JsonParser json, Key parent) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      Key key = parent.child(name);
      JsonToken token = json.nextToken();
      if (token == JsonToken.START_OBJECT && key.isWorthEntering()) {
        object(json, key);
      } else if (token == JsonToken.START_ARRAY && (key.binding != null || key.isWorthEntering())) {
        array(json, key);
      } else {
        value(json, key);
      }
    }
  }

  private void array(JsonParser json, Key key) throws IOException {
    while (json.nextToken() != JsonToken.END_ARRAY) {
      Header header = Header.read(json);
      if (header == null) {
        value(json, key);
      } else {
        // A shape knows values by their place, and clients choose the order of their headers.
        bound = null;
        text.set(header.value());
        values.put(key.child(header.name()).binding, text);
      }
    }
  }

  private void value(JsonParser json, Key key) throws IOException {
    JsonToken token = json.currentToken();
    if (bound != null && key.binding != null) {
      bound.put(json.currentTokenLocation().getByteOffset(), key.binding);
    }
    if (key.binding != null && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
      scratch.encode(text, json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
      values.put(key.binding, text);
    } else {
      json.skipChildren();
    }
  }

  /** Adds the paths of the values from here to the parser's end, or to the first fault. */
  static boolean addKeys(JsonParser json, Set<String> keys) {
    try (json) {
      while (json.nextToken() != null && keys.size() < MAX_KEYS) {
        if (json.currentToken() == JsonToken.START_OBJECT) {
          addKeys(json, "", keys);
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  static void addKeys(JsonParser json, String path, Set<String> keys) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        addKeys(json, join(path, name), keys);
      } else {
        keys.add(join(path, name));
        if (json.isExpectedStartArrayToken()) {
          addHeaders(json, join(path, name), keys);
        }
      }
    }
  }

  private static void addHeaders(JsonParser json, String path, Set<String> keys)
      throws IOException {
    while (json.nextToken() != JsonToken.END_ARRAY) {
      Header header = Header.read(json);
      if (header != null && keys.size() < MAX_KEYS) {
        keys.add(join(path, header.name()));
      }
      json.skipChildren();
    }
  }

  private static String join(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }

  /** Makes JSON of what nginx writes: \x22 without escape=json, and bytes that are no UTF-8. */
  static byte[] repair(byte[] bytes, int from, int to) {
    String raw = new String(bytes, from, to - from, ISO_8859_1);
    String mended =
        ESCAPE
            .matcher(raw)
            .replaceAll(
                escape -> {
                  String hex = escape.group(1);
                  if (hex == null) {
                    return Matcher.quoteReplacement(escape.group());
                  }
                  int code = HexFormat.fromHexDigits(hex);
                  return code < 0x80 ? "\\\\u00" + hex : Character.toString(code);
                });
    return new String(mended.getBytes(ISO_8859_1), UTF_8).getBytes(UTF_8);
  }
}
