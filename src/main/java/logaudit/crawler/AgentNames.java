package logaudit.crawler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import ua_parser.Parser;

/**
 * Names from uap-java, which is slow to start and takes half a millisecond a header. It starts on
 * the first call, so callers pass only the few headers that a report shows. Thread-safe.
 */
public final class AgentNames {
  /** The name of every bot for which nothing better is found. */
  public static final String UNNAMED_BOT = "(unnamed bot)";

  private static final int MAX_CACHED = 10_000;
  private static final String UNKNOWN_FAMILY = "Other";

  private final CrawlerTable table;
  private final Map<String, ua_parser.UserAgent> cache = new HashMap<>();

  /** Loaded on first use, and then shared by all who ask for names. */
  private static final class Library {
    static final Parser PARSER = new Parser(browserPatterns());
  }

  public AgentNames(CrawlerTable table) {
    this.table = table;
  }

  /** A name for a bot whose header shows no token. It is never a known crawler's name. */
  public String nameBot(String userAgent) {
    String family = parse(userAgent).family;
    // A bot that borrows a browser's header is not that browser.
    Crawler bot =
        family.equals(UNKNOWN_FAMILY)
                || table.classify("Mozilla/5.0 Gecko " + family).kind() == Claim.Kind.PERSON
            ? null
            : table.classify(family).crawler();
    return bot == null ? UNNAMED_BOT : table.unlistedName(bot.name());
  }

  /** The family and major version, such as "Chrome 131". */
  public String browser(String userAgent) {
    var parsed = parse(userAgent);
    if (parsed.family.equals(UNKNOWN_FAMILY)) {
      return "an unknown browser";
    }
    return parsed.major == null ? parsed.family : parsed.family + " " + parsed.major;
  }

  /** The library's patterns without those of systems and devices, which are most of its start. */
  private static InputStream browserPatterns() {
    try (InputStream in = Parser.class.getResourceAsStream("regexes.yaml")) {
      String all = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
      String browsers = all.substring(0, all.indexOf("\nos_parsers:"));
      return new ByteArrayInputStream(
          (browsers + "\nos_parsers: []\ndevice_parsers: []").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized ua_parser.UserAgent parse(String userAgent) {
    if (cache.size() == MAX_CACHED) {
      cache.clear();
    }
    return cache.computeIfAbsent(UserAgent.startOf(userAgent), Library.PARSER::parseUserAgent);
  }
}
