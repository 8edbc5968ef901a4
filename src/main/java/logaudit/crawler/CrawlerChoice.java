package logaudit.crawler;

import java.io.Serializable;
import java.util.Locale;
import java.util.Set;

/**
 * The crawlers that the user chose. One must fit each kind of choice that was made.
 *
 * @param names in lower case, like {@code operators}
 */
public record CrawlerChoice(Set<String> names, Set<String> operators, Set<Crawler.Purpose> purposes)
    implements Serializable {
  public static final CrawlerChoice ALL = new CrawlerChoice(Set.of(), Set.of(), Set.of());

  public boolean isAll() {
    return equals(ALL);
  }

  public boolean includes(Crawler crawler) {
    return (names.isEmpty() || isNamed(crawler))
        && (operators.isEmpty() || operators.contains(crawler.operator().toLowerCase(Locale.ROOT)))
        && (purposes.isEmpty() || purposes.contains(crawler.purpose()));
  }

  /** Whether the user gave this very crawler's name. */
  public boolean isNamed(Crawler crawler) {
    return names.contains(crawler.name().toLowerCase(Locale.ROOT));
  }
}
