package logaudit.crawler;

import java.io.Serializable;
import java.util.Locale;
import java.util.Set;

/**
 * The crawlers that the user chose. One must fit each kind of choice that was made.
 *
 * @param names in lower case, like {@code operators}
 * @param ai every crawler that serves an AI product fits the purposes
 */
public record CrawlerChoice(
    Set<String> names, Set<String> operators, Set<Crawler.Purpose> purposes, boolean ai)
    implements Serializable {
  public static final CrawlerChoice ALL = new CrawlerChoice(Set.of(), Set.of(), Set.of(), false);

  public boolean isAll() {
    return names.isEmpty() && operators.isEmpty() && anyPurpose();
  }

  public boolean includes(Crawler crawler) {
    return (names.isEmpty() || isNamed(crawler))
        && fits(crawler.operator())
        && (anyPurpose() || purposes.contains(crawler.purpose()) || (ai && crawler.servesAi()));
  }

  /** Whether all that is this operator's was chosen. */
  public boolean takesWhole(String operator) {
    return names.isEmpty() && anyPurpose() && fits(operator);
  }

  private boolean fits(String operator) {
    return operators.isEmpty() || operators.contains(operator.toLowerCase(Locale.ROOT));
  }

  private boolean anyPurpose() {
    return purposes.isEmpty() && !ai;
  }

  /** Whether the user gave this very crawler's name. */
  public boolean isNamed(Crawler crawler) {
    return names.contains(crawler.name().toLowerCase(Locale.ROOT));
  }
}
