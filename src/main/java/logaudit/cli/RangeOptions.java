package logaudit.cli;

import java.time.Instant;
import java.time.ZoneId;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.base.UserError;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The time range that a command looks at. */
final class RangeOptions {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only requests from this time on: a time, a date, or a length ago such as 24h.")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only requests before this time.")
  private @Nullable String until;

  TimeRange range(ZoneId zone) {
    Instant now = Instant.now();
    TimeRange range =
        TimeRange.of(
            since == null ? null : Times.parse(since, zone, now),
            until == null ? null : Times.parse(until, zone, now));
    if (range.from() >= range.to()) {
      throw new UserError(
          "--since must come before --until. A date means its first moment, so one day runs from"
              + " its date to the next.");
    }
    return range;
  }
}
