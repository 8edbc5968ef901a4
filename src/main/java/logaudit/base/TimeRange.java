package logaudit.base;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Epoch milliseconds, half-open, so that adjacent ranges never share a request. */
public record TimeRange(long from, long to) implements Serializable {
  // Far beyond any date, yet safe to add to.
  private static final long FOREVER = Long.MAX_VALUE / 4;
  public static final TimeRange ALL = new TimeRange(-FOREVER, FOREVER);

  public static TimeRange of(@Nullable Instant since, @Nullable Instant until) {
    return new TimeRange(
        since == null ? -FOREVER : since.toEpochMilli(),
        until == null ? FOREVER : until.toEpochMilli());
  }

  public boolean contains(long time) {
    return time >= from && time < to;
  }

  public boolean isAll() {
    return from <= -FOREVER && to >= FOREVER;
  }

  public TimeRange widen(Duration margin) {
    return new TimeRange(from - margin.toMillis(), to + margin.toMillis());
  }

  public Duration length() {
    return Duration.ofMillis(to - from);
  }
}
