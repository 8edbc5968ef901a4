package logaudit.crawler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import ua_parser.UserAgentParser;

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
    static final UserAgentParser PARSER = UserAgentParser.fromList(browserPatterns());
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

  /**
   * The library's patterns for browsers. Each value stands quoted on a line of its own, and reading
   * the whole file as YAML would add a tenth to a short run.
   */
  static List<Map<String, String>> browserPatterns() {
    List<Map<String, String>> patterns = new ArrayList<>();
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                Objects.requireNonNull(UserAgentParser.class.getResourceAsStream("regexes.yaml")),
                UTF_8))) {
      for (String line = lines.readLine(); !"os_parsers:".equals(line); line = lines.readLine()) {
        String text = Objects.requireNonNull(line).strip();
        if (text.startsWith("- ")) {
          patterns.add(new HashMap<>());
        }
        if (!text.startsWith("#") && text.endsWith("'")) {
          patterns
              .get(patterns.size() - 1)
              .put(
                  text.substring(text.startsWith("- ") ? 2 : 0, text.indexOf(':')),
                  text.substring(text.indexOf('\'') + 1, text.length() - 1).replace("''", "'"));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return patterns;
  }

  private synchronized ua_parser.UserAgent parse(String userAgent) {
    if (cache.size() == MAX_CACHED) {
      cache.clear();
    }
    return cache.computeIfAbsent(UserAgent.startOf(userAgent), Library.PARSER::parse);
  }
}
