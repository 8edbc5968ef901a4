package logaudit.verdict;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import logaudit.crawler.Crawler;
import logaudit.crawler.Crawler.Trait;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsLine;
import logaudit.robots.Selection;

/** Which Crawl-delay lines are meant for whom. */
public final class CrawlDelays {
  private CrawlDelays() {}

  static Optional<Duration> binding(RobotsFile file, Crawler crawler) {
    if (crawler.crawlDelay() == Crawler.CrawlDelay.IGNORED
        || !file.has(RobotsLine.Field.CRAWL_DELAY)) {
      return Optional.empty();
    }
    Optional<Duration> asked = shortest(CrawlerRules.select(file.groupsAsWritten(), crawler));
    if (asked.isEmpty() && crawler.traits().contains(Trait.STAR_CRAWL_DELAY)) {
      asked = shortest(file.groupsAsWritten().select(List.of("*"), false));
    }
    Duration cap = crawler.maxCrawlDelay();
    return asked
        .filter(delay -> !delay.isZero())
        .map(delay -> cap.isZero() || delay.compareTo(cap) < 0 ? delay : cap);
  }

  /** Empty unless the line is a Crawl-delay with a number of seconds. */
  public static Optional<Duration> delay(RobotsLine line) {
    if (line.field() != RobotsLine.Field.CRAWL_DELAY
        || line.misspelt()
        || !line.value().matches("\\d{1,9}(\\.\\d*)?|\\.\\d+")) {
      return Optional.empty();
    }
    return Optional.of(Duration.ofMillis(Math.round(Double.parseDouble(line.value()) * 1000)));
  }

  // Of several delays, only the shortest is surely asked for.
  private static Optional<Duration> shortest(Selection selection) {
    return selection.crawlDelays().stream()
        .flatMap(line -> delay(line).stream())
        .min(Comparator.naturalOrder());
  }
}
