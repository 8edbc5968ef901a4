package logaudit.base;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times and lengths of time that users give as options. */
public final class Times {
  /** In milliseconds, as is the next. */
  public static final long DAY = 86_400_000;

  /** Every zone's offset is a multiple of it, so none spans two local hours or days. */
  public static final long QUARTER_HOUR = 900_000;

  private static final Pattern LENGTH =
      Pattern.compile(
          "(?i)(\\d{1,6}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)");
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(?<date>\\d{4}-\\d\\d-\\d\\d)"
              + "(?:[T ](?<clock>\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?))?"
              + " ?(?<zone>Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?");

  private Times() {}

  /** A time, a date (its first moment) or a length ago. A time that names no zone is in zone. */
  public static Instant parse(String text, ZoneId zone, Instant now) {
    String length = text.strip().replaceFirst("(?i) ago$", "");
    if (LENGTH.matcher(length).matches()) {
      return now.minus(duration(length));
    }
    return absolute(text, zone, "Write 2026-08-06T10:00Z, 2026-08-06, or 24h for that long ago.");
  }

  /** When a file went live. It must name its zone: a guess would misjudge hours of requests. */
  public static Instant parseChange(String text) {
    return absolute(text, null, "Write it as 2026-08-06T10:00Z or 2026-08-06T12:00+02:00.");
  }

  /** A request's time as reports give it: to the second, which is all that most logs have. */
  public static Instant second(long epochMillis) {
    return Instant.ofEpochSecond(Math.floorDiv(epochMillis, 1000));
  }

  /** A positive length such as 10m, 1h or 1d. */
  public static Duration duration(String text) {
    Matcher length = LENGTH.matcher(text.strip());
    long count = length.matches() ? Long.parseLong(length.group(1)) : 0;
    if (count == 0) {
      throw new UserError("'" + text + "' is not a length of time. Write 10m, 1h or 1d.");
    }
    return switch (Character.toLowerCase(length.group(2).charAt(0))) {
      case 's' -> Duration.ofSeconds(count);
      case 'm' -> Duration.ofMinutes(count);
      case 'h' -> Duration.ofHours(count);
      case 'd' -> Duration.ofDays(count);
      default -> Duration.ofDays(7 * count);
    };
  }

  private static Instant absolute(String text, @Nullable ZoneId defaultZone, String remedy) {
    Matcher time = TIME.matcher(text.strip());
    if (!time.matches()) {
      throw new UserError("'" + text + "' is not a time. " + remedy);
    }
    try {
      ZoneId zone = time.group("zone") == null ? defaultZone : offset(time.group("zone"));
      if (zone == null) {
        throw new UserError("the time '" + text + "' names no time zone. " + remedy);
      }
      String clock = time.group("clock") == null ? "00:00" : time.group("clock");
      return LocalDate.parse(time.group("date"))
          .atTime(LocalTime.parse(clock.charAt(1) == ':' ? "0" + clock : clock))
          .atZone(zone)
          .toInstant();
    } catch (DateTimeException e) {
      throw new UserError("'" + text + "' is not a time that exists. " + remedy, e);
    }
  }

  private static ZoneOffset offset(String zone) {
    return Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone);
  }
}
