package logaudit.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes an invented site's log and robots.txt files into a folder. */
public final class Shop {
  public static final Instant START = Instant.parse("2026-08-06T10:00:00Z");
  public static final String PERSON =
      "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
  public static final String GOOGLEBOT =
      "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
  public static final String BINGBOT =
      "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)";
  public static final String GOOGLE_OTHER = "Mozilla/5.0 (compatible; GoogleOther)";

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  private final Path folder;
  private final List<Map.Entry<Long, String>> lines = new ArrayList<>();

  public Shop(Path folder) {
    this.folder = folder;
  }

  public static String bot(String token) {
    return "Mozilla/5.0 (compatible; " + token + "/1.0; +https://bots.example/about)";
  }

  /** A request, {@code second} seconds after START. A # in the URL becomes a fresh number. */
  public Shop get(long second, String agent, String url) {
    return get(second, agent, url, 200, 100);
  }

  public Shop get(long second, String agent, String url, int status, long size) {
    String line =
        "192.0.2.7 - - [%s] \"GET %s HTTP/1.1\" %d %d \"-\" \"%s\"\n"
            .formatted(
                STAMP.format(START.plusSeconds(second)),
                url.replace("#", "" + lines.size()),
                status,
                size,
                agent);
    lines.add(Map.entry(second, line));
    return this;
  }

  /** Steady traffic that shows the log running from one second to just before another. */
  public Shop running(long from, long to, long step) {
    for (long second = from; second < to; second += step) {
      get(second, PERSON, "/page/#");
    }
    return get(to - 1, PERSON, "/page/#");
  }

  /** Writes the requests so far, and starts afresh. */
  public Path log(String name) {
    lines.sort(Map.Entry.comparingByKey());
    Path log = file(name, lines.stream().map(Map.Entry::getValue).collect(Collectors.joining()));
    lines.clear();
    return log;
  }

  /** Each char is written as one byte. */
  public Path file(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text, ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static JsonNode crawler(JsonNode report, String name) {
    for (JsonNode entry : report.get("crawlers")) {
      if (entry.get("name").asText().equalsIgnoreCase(name)) {
        return entry;
      }
    }
    throw new AssertionError(name + " is not in " + report);
  }

  /** Text with its line wrapping undone. */
  public static String flat(String text) {
    return text.replaceAll("\\s+", " ");
  }
}
