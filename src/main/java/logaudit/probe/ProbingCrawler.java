package logaudit.probe;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import logaudit.base.UserError;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;

/**
 * A crawler as the probe plays it.
 *
 * @param given as the user named it
 * @param userAgent the header that is sent
 * @param indexingNames in lower case, the names under which a meta tag or header binds it
 * @param notes how it differs from what the user may expect
 */
public record ProbingCrawler(
    String given,
    Crawler crawler,
    String userAgent,
    Set<String> indexingNames,
    List<String> notes) {

  /** From a crawler's name, or a whole user-agent string, which is then sent as it is. */
  public static ProbingCrawler of(String given, CrawlerTable table) {
    if (!given.strip().matches("[ -~]*")) {
      throw new UserError("--as '" + given + "' cannot be sent in a header. Use printable ASCII.");
    }
    Crawler crawler = table.resolve(given);
    Set<String> names = indexingNames(crawler, table);
    if (table.named(given.strip()).isEmpty()) {
      String unlisted = " is not in the table (logaudit crawlers), so the plain rule applies.";
      List<String> notes = crawler.known() ? List.of() : List.of(crawler.name() + unlisted);
      return new ProbingCrawler(given, crawler, given.strip(), names, notes);
    }
    if (!crawler.exampleAgent().isEmpty()) {
      return new ProbingCrawler(given, crawler, crawler.exampleAgent(), names, List.of());
    }
    String agent =
        table.all().stream()
            .filter(other -> other.operator().equals(crawler.operator()))
            .map(Crawler::exampleAgent)
            .filter(example -> !example.isEmpty())
            .findFirst()
            .orElse(crawler.name());
    String note = " has no user-agent string of its own, so its operator's main one is sent.";
    return new ProbingCrawler(given, crawler, agent, names, List.of(crawler.name() + note));
  }

  // Applebot falls back to Googlebot's group in robots.txt, but a googlebot tag is not for it.
  private static Set<String> indexingNames(Crawler crawler, CrawlerTable table) {
    Set<String> names = new HashSet<>(List.of("robots", crawler.name().toLowerCase(Locale.ROOT)));
    for (String token : crawler.tokens()) {
      if (table.named(token).orElse(crawler).operator().equals(crawler.operator())) {
        names.add(token.toLowerCase(Locale.ROOT));
      }
    }
    return names;
  }

  String name() {
    return crawler.name();
  }
}
