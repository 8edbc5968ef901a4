package logaudit.ingest;

import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import logaudit.base.TimeRange;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;
import logaudit.robots.RobotsVersion;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of an audit.
 *
 * @param site the host of the robots.txt that has no HOST=, and of lines that name no host
 * @param window null for whatever gives a readable number of windows
 * @param crawlers the names to report, in lower case; empty for all
 * @param merge false counts each line as a request
 */
public record Settings(
    CrawlerTable table,
    List<RobotsVersion> robots,
    @Nullable String site,
    TimeRange range,
    ZoneId zone,
    @Nullable Duration window,
    Set<String> crawlers,
    boolean merge)
    implements Serializable {

  /** Lines this far outside the range are read, because they show copies, layers and zones. */
  public static final Duration CONTEXT = Duration.ofDays(1);

  /** Fetches of /robots.txt bear on verdicts for longer: Google keeps a last good copy 30 days. */
  public static final Duration ROBOTS_CONTEXT = Duration.ofDays(31);

  /**
   * For a command whose --crawler picks what it shows, but which must still see all the traffic.
   */
  public Settings forEveryCrawler() {
    return new Settings(table, robots, site, range, zone, window, Set.of(), merge);
  }

  public boolean reports(Crawler crawler) {
    return crawlers.isEmpty() || crawlers.contains(crawler.name().toLowerCase(Locale.ROOT));
  }
}
