package logaudit.report.nightly;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * The nightly job's figures over time. Impostors are left out.
 *
 * @param days those that have requests, the oldest first
 * @param changes when a robots.txt got other rules
 * @param lastGrowth the latest run that found new lines
 */
public record Trends(
    Instant now,
    ZoneId zone,
    List<Day> days,
    List<Instant> changes,
    Instant lastGrowth,
    boolean robotsReachable) {
  /** Stands for the crawlers beyond a day's first few dozen. */
  public static final String OTHERS = "(others)";

  /**
   * One day.
   *
   * @param crawlers the worst violator first
   * @param comparisons how many before/after pages it has
   * @param verdicts their results, as sentences
   */
  public record Day(
      LocalDate date,
      long requests,
      long unreadable,
      List<Tally> crawlers,
      int comparisons,
      List<String> verdicts) {
    long violations() {
      return crawlers.stream().mapToLong(Tally::violations).sum();
    }

    long crawlerRequests() {
      return crawlers.stream().mapToLong(Tally::requests).sum();
    }
  }

  /** One crawler on one day. */
  public record Tally(String crawler, long requests, long violations) {}

  /** The latest day that is over, or today while there is no other. */
  Optional<Day> latest() {
    LocalDate today = LocalDate.ofInstant(now, zone);
    return days.stream().reduce((earlier, later) -> later.date.isBefore(today) ? later : earlier);
  }
}
