package logaudit.audit.result;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.ingest.Coverage;

/** Time cut into equal windows that are aligned to the clock of a zone. */
public record Windows(Duration length, ZoneId zone) implements Serializable {
  private static final long[] CHOICES_IN_MINUTES = {1, 10, 60, 1440, 7 * 1440, 28 * 1440};
  private static final int READABLE = 84;

  /** A longer silence counts as this many windows, so one stray date does not coarsen them all. */
  private static final int MAX_SILENT_WINDOWS = 6;

  // 1 January 1970 was a Thursday, and weeks start on Monday.
  private static final int DAYS_AFTER_MONDAY = 3;

  /** The shortest usual length that gives a readable number of windows. */
  public static Windows readable(Coverage coverage, ZoneId zone) {
    long[] counts = new long[CHOICES_IN_MINUTES.length];
    long[] lastMinute = {Long.MIN_VALUE / 2};
    coverage.forEach(
        60,
        time -> {
          long minute = Math.floorDiv(time, 60_000);
          for (int at = 0; at < counts.length; at++) {
            long step = minute / CHOICES_IN_MINUTES[at] - lastMinute[0] / CHOICES_IN_MINUTES[at];
            counts[at] += counts[at] == 0 ? 1 : Math.min(step, MAX_SILENT_WINDOWS);
          }
          lastMinute[0] = minute;
        });
    int choice = 0;
    while (choice < counts.length - 1 && counts[choice] > READABLE) {
      choice++;
    }
    return new Windows(Duration.ofMinutes(CHOICES_IN_MINUTES[choice]), zone);
  }

  /** The window that holds this time. */
  public TimeRange around(long time) {
    long millis = length.toMillis();
    Instant instant = Instant.ofEpochMilli(time);
    if (millis % Times.DAY == 0) {
      long day = LocalDate.ofInstant(instant, zone).toEpochDay();
      long first = day - Math.floorMod(day + DAYS_AFTER_MONDAY, millis / Times.DAY);
      return new TimeRange(startOfDay(first), startOfDay(first + millis / Times.DAY));
    }
    long offset = offsetAt(time);
    long local = time + offset - Math.floorMod(time + offset, millis);
    if ((offsetAt(time + Times.DAY) - offsetAt(time - Times.DAY)) % millis == 0) {
      return new TimeRange(local - offset, local - offset + millis);
    }
    // The clocks change by part of a window, so the one around the change is longer or shorter.
    while (whenClocksReach(local + millis) <= time) {
      local += millis;
    }
    return new TimeRange(whenClocksReach(local), whenClocksReach(local + millis));
  }

  private long offsetAt(long time) {
    return zone.getRules().getOffset(Instant.ofEpochMilli(time)).getTotalSeconds() * 1000L;
  }

  /** The first moment at which the zone's clocks show this time or a later one. */
  private long whenClocksReach(long localMillis) {
    LocalDateTime shown =
        LocalDateTime.ofInstant(Instant.ofEpochMilli(localMillis), ZoneOffset.UTC);
    ZoneOffsetTransition change = zone.getRules().getTransition(shown);
    return (change != null && change.isGap() ? change.getInstant() : shown.atZone(zone).toInstant())
        .toEpochMilli();
  }

  private long startOfDay(long epochDay) {
    return LocalDate.ofEpochDay(epochDay).atStartOfDay(zone).toInstant().toEpochMilli();
  }
}
