package logaudit.identity;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Set<String> ADDRESS_KEYS =
      Set.of("", "prefixes", "ipv4prefix", "ipv6prefix", "ipprefix", "ips", "ipaddress", "cidr");
  private static final Pattern START_OF_LIST =
      Pattern.compile("\\{\\s*\"(?:creationTime|syncToken|prefixes|ips)\"");
  private static final Pattern BETWEEN_ADDRESSES = Pattern.compile("[\\s,;|\"]+");
  private static final Pattern HINT_OF_ADDRESS = Pattern.compile("\\d\\.\\d+\\.\\d+\\.|::");

  private final String source;
  private final List<AddressBlock> blocks = new ArrayList<>();
  private Instant date;
  private @Nullable Instant downloaded;

  private ListText(String source, Instant date) {
    this.source = source;
    this.date = date;
  }

  /**
   * Throws a {@link UserError} unless all of it makes sense: half a list would accuse the crawler.
   *
   * @param date stands unless the list states its own
   */
  static ListText read(InputStream in, String source, Instant date) throws IOException {
    ListText list = new ListText(source, date);
    String whole = IOUtils.toString(CsvTable.text(in));
    String text = whole.strip();
    if (text.startsWith("<")) {
      list.readHtml(text);
    } else if (text.startsWith("{") || text.startsWith("[")) {
      list.readJson(text);
    } else {
      list.readLines(whole);
    }
    if (list.blocks.isEmpty()) {
      throw list.unusable("it holds no address");
    }
    return list;
  }

  AddressList toList() {
    return new AddressList(
        new AddressRanges(blocks), downloaded == null ? List.of(date) : List.of(date, downloaded));
  }

  /** Several lists as one document in Google's shape, with the date of the oldest. */
  static String toJson(List<ListText> parts, Instant downloaded) {
    ObjectNode document = JSON.createObjectNode();
    Instant oldest = parts.stream().map(part -> part.date).min(Instant::compareTo).orElseThrow();
    document.put("creationTime", oldest.toString()).put("downloadTime", downloaded.toString());
    ArrayNode prefixes = document.putArray("prefixes");
    for (ListText part : parts) {
      for (AddressBlock block : part.blocks) {
        String key = block.isIpv4() ? "ipv4Prefix" : "ipv6Prefix";
        prefixes.addObject().put(key, block.toString());
      }
    }
    return document.toPrettyString() + "\n";
  }

  int size() {
    return blocks.size();
  }

  private void readHtml(String html) {
    Document page = Jsoup.parse(html);
    String text = page.text() + " " + page.data();
    Matcher start = START_OF_LIST.matcher(text);
    if (start.find()) {
      readJson(text.substring(start.start()));
    }
  }

  private void readJson(String text) {
    try {
      JsonNode document = JSON.readTree(text);
      collect("", document);
      date = Objects.requireNonNullElse(time(document, "creationTime"), date);
      downloaded = time(document, "downloadTime");
    } catch (JsonProcessingException e) {
      throw unusable("its JSON is broken or cut short");
    }
  }

  private void collect(String key, JsonNode node) {
    if (node.isArray()) {
      node.forEach(item -> collect(key, item));
    } else if (node.isObject()) {
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        collect(CsvHeader.key(field.getKey()), field.getValue());
      }
    } else if (node.isTextual() && !node.asText().isBlank() && ADDRESS_KEYS.contains(key)) {
      add(node.asText().strip(), "");
    }
  }

  private @Nullable Instant time(JsonNode document, String key) {
    String text = document.path(key).asText("");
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

  private void readLines(String text) {
    int number = 0;
    for (String whole : text.lines().toList()) {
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
