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
 * @param row its entry in the crawler table
 * @param userAgent the header that is sent
 * @param indexingNames in lower case, the names under which a meta tag or header binds it
 * @param pageLimit the bytes of a page that it reads, after decompression
 * @param notes how it differs from what the user may expect
 */
public record ProbingCrawler(
    String given,
    Crawler row,
    String userAgent,
    Set<String> indexingNames,
    int pageLimit,
    List<String> notes) {

  /** The most that the probe reads of a page. It is also the default of Google's crawlers. */
  static final int MAX_PAGE_SIZE = 15_000_000;

  /** From a crawler's name, or a whole user-agent string, which is then sent as it is. */
  public static ProbingCrawler of(String given, CrawlerTable table) {
    if (!given.strip().matches("[ -~]*")) {
      throw new UserError("--as '" + given + "' cannot be sent in a header. Use printable ASCII.");
    }
    Crawler row = table.resolve(given);
    String agent = row.exampleAgent();
    List<String> notes = List.of();
    if (table.named(given.strip()).isEmpty()) {
      agent = given.strip();
      String unlisted = " is not in the table (logaudit crawlers), so the plain rule applies.";
      notes = row.known() ? List.of() : List.of(row.name() + unlisted);
    } else if (agent.isEmpty()) {
      agent = operatorsMainAgent(row, table);
      String borrowed = " has no user-agent string of its own, so its operator's main one is sent.";
      notes = List.of(row.name() + borrowed);
    }
    int limit = row.pageLimit() == 0 ? MAX_PAGE_SIZE : Math.min(row.pageLimit(), MAX_PAGE_SIZE);
    return new ProbingCrawler(given, row, agent, indexingNames(row, table), limit, notes);
  }

  private static String operatorsMainAgent(Crawler row, CrawlerTable table) {
    return table.all().stream()
        .filter(other -> other.operator().equals(row.operator()))
        .map(Crawler::exampleAgent)
        .filter(example -> !example.isEmpty())
        .findFirst()
        .orElse(row.name());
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
    return row.name();
  }
}
