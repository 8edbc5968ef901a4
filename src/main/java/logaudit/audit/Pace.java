package logaudit.audit;

import logaudit.audit.result.Report;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** How fast one caller asks, and is answered. */
final class Pace {
  private static final int DIGITS = 3;

  private final Histogram gaps = new Histogram(DIGITS);
  private final Histogram responses = new Histogram(DIGITS);
  private final Peak perSecond = new Peak(1_000);
  private final Peak perMinute = new Peak(60_000);
  private long previous = Long.MIN_VALUE;
  private long responseMillis;

  /** Times must come in order. */
  void add(long time, long requests) {
    if (previous != Long.MIN_VALUE) {
      gaps.recordValue(time - previous);
    }
    if (requests > 1) {
      gaps.recordValueWithCount(0, requests - 1);
    }
    previous = time;
    perSecond.add(time, requests);
    perMinute.add(time, requests);
  }

  void addResponse(long millis) {
    responses.recordValue(millis);
    responseMillis += millis;
  }

  Report.Pace report() {
    return new Report.Pace(
        perSecond.highest,
        perMinute.highest,
        percentiles(gaps),
        percentiles(responses),
        responseMillis / 1000.0);
  }

  private static Report.@Nullable Percentiles percentiles(Histogram millis) {
    if (millis.getTotalCount() == 0) {
      return null;
    }
    return new Report.Percentiles(
        seconds(millis, 50), seconds(millis, 90), seconds(millis, 99), seconds(millis, 100));
  }

  // Rounding hides the histogram's bucket edges: ten seconds reads 10, not 10.007.
  private static double seconds(Histogram millis, double percentile) {
    long value = millis.medianEquivalentValue(millis.getValueAtPercentile(percentile));
    long unit = 1;
    while (value / unit >= 1000) {
      unit *= 10;
    }
    return Math.round((double) value / unit) * unit / 1000.0;
  }

  /** The most requests in one second or minute of the clock. */
  private static final class Peak {
    private final long length;
    private long end = Long.MIN_VALUE;
    private long count;
    long highest;

    Peak(long length) {
      this.length = length;
    }

    void add(long time, long requests) {
      if (time >= end) {
        end = time - Math.floorMod(time, length) + length;
        count = 0;
      }
      count += requests;
      highest = Math.max(highest, count);
    }
  }
}
