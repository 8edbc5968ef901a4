package logaudit.identity;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.base.csv.CsvHeader;
import logaudit.base.csv.CsvTable;
import logaudit.base.net.AddressBlock;
import logaudit.base.net.AddressRanges;
import org.apache.commons.io.IOUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** An address list in any shape that operators publish: JSON, JSON inside HTML, or plain lines. */
final class ListText {
  static final int MAX_BYTES = 10_000_000;

  private static final int MAX_LEADING_SPACE = 65_536;
  private static final JsonFactory JSON = new JsonFactory();
  private static final Set<String> ADDRESS_KEYS =
      Set.of("", "prefixes", "ipv4prefix", "ipv6prefix", "ipprefix", "ips", "ipaddress", "cidr");
  private static final Pattern START_OF_LIST =
      Pattern.compile("\\{\\s*\"(?:creationTime|syncToken|prefixes|ips)\"");
  private static final Pattern BETWEEN_ADDRESSES = Pattern.compile("[\\s,;|\"]+");
  private static final Pattern HINT_OF_ADDRESS = Pattern.compile("\\d\\.\\d+\\.\\d+\\.|::");

  private final String source;
  private final List<AddressBlock> blocks = new ArrayList<>();
  private final List<ListVersion> versions = new ArrayList<>();
  private Instant date;
  private @Nullable Instant downloaded;

  private ListText(String source, Instant date) {
    this.source = source;
    this.date = date;
  }

  /**
   * The list's versions, oldest first; only a cached list has several. Throws a {@link UserError}
   * unless all of it makes sense: half a list would accuse the crawler.
   *
   * @param date stands unless the list states its own
   */
  static List<ListVersion> read(InputStream in, String source, Instant date) throws IOException {
    ListText list = new ListText(source, date);
    BufferedReader text = CsvTable.text(in);
    switch (firstSign(text)) {
      case '<' -> list.readHtml(IOUtils.toString(text));
      case '{', '[' -> list.readJson(text);
      default -> list.readLines(text);
    }
    if (list.blocks.isEmpty()) {
      throw list.unusable("it holds no address");
    }
    list.versions.add(list.version());
    return list.versions;
  }

  private static int firstSign(BufferedReader text) throws IOException {
    text.mark(MAX_LEADING_SPACE);
    int sign = ' ';
    for (int read = 0; read < MAX_LEADING_SPACE && Character.isWhitespace(sign); read++) {
      sign = text.read();
    }
    text.reset();
    return sign;
  }

  private ListVersion version() {
    return new ListVersion(
        date, Objects.requireNonNullElse(downloaded, date), new AddressRanges(blocks));
  }

  private void readHtml(String html) throws IOException {
    Document page = Jsoup.parse(html);
    String text = page.text() + " " + page.data();
    Matcher start = START_OF_LIST.matcher(text);
    if (start.find()) {
      readJson(new StringReader(text.substring(start.start())));
    }
  }

  // As a stream, because a tree of a large list takes twenty times its size.
  private void readJson(Reader text) throws IOException {
    try (JsonParser json = JSON.createParser(text)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        readVersion(json);
      } else {
        collect("", json);
      }
    } catch (JsonProcessingException e) {
      throw unusable("its JSON is broken or cut short");
    }
  }

  private void readVersion(JsonParser json) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      switch (key) {
        case ListJson.CREATED -> date = Objects.requireNonNullElse(time(json, key), date);
        case ListJson.DOWNLOADED -> downloaded = time(json, key);
        case ListJson.DROPPED -> collect("", json);
        case ListJson.EARLIER -> {
          while (json.nextToken() == JsonToken.START_OBJECT) {
            ListText earlier = new ListText(source, date);
            earlier.readVersion(json);
            versions.add(earlier.version());
          }
        }
        default -> collect(CsvHeader.key(key), json);
      }
    }
  }

  private void collect(String key, JsonParser json) throws IOException {
    if (json.hasToken(JsonToken.START_ARRAY)) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        collect(key, json);
      }
    } else if (json.hasToken(JsonToken.START_OBJECT)) {
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        json.nextToken();
        collect(CsvHeader.key(field), json);
      }
    } else if (json.hasToken(JsonToken.VALUE_STRING)
        && ADDRESS_KEYS.contains(key)
        && !json.getText().isBlank()) {
      add(json.getText().strip(), "");
    }
  }

  private @Nullable Instant time(JsonParser json, String key) throws IOException {
    String text = json.getValueAsString("");
    json.skipChildren();
    if (text.isBlank()) {
      return null;
    }
    String iso = text.strip().replace(' ', 'T');
    try {
      if (!iso.contains("T")) {
        return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
      }
      var parsed =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
      return parsed instanceof LocalDateTime local
          ? local.toInstant(ZoneOffset.UTC)
          : Instant.from(parsed);
    } catch (DateTimeParseException e) {
      throw unusable("its " + key + ", \"" + shortened(text) + "\", is no ISO 8601 time");
    }
  }

  private void readLines(BufferedReader text) throws IOException {
    int number = 0;
    for (String whole = text.readLine(); whole != null; whole = text.readLine()) {
      number++;
      String line = whole.contains("#") ? whole.substring(0, whole.indexOf('#')) : whole;
      boolean isTitle = blocks.isEmpty() && !HINT_OF_ADDRESS.matcher(line).find();
      for (String word : BETWEEN_ADDRESSES.split(line, -1)) {
        if (!word.isEmpty() && (!isTitle || AddressBlock.parse(word).isPresent())) {
          add(word, " on line " + number);
        }
      }
    }
  }

  private void add(String text, String place) {
    AddressBlock block =
        AddressBlock.parse(text)
            .orElseThrow(() -> unusable("\"" + shortened(text) + "\"" + place + " is no address"));
    if (block.prefix() < (block.isIpv4() ? 8 : 16)) {
      throw unusable(text + place + " is too wide to be one operator's");
    }
    blocks.add(block);
  }

  private static String shortened(String text) {
    return text.length() > 50 ? text.substring(0, 50) + "..." : text;
  }

  private UserError unusable(String reason) {
    return new UserError(source + " is no usable address list: " + reason + ".");
  }

  static UserError tooLarge(Object source) {
    return new UserError(source + " is no address list: it is over " + Words.size(MAX_BYTES) + ".");
  }
}
