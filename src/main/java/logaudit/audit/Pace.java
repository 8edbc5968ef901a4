package logaudit.audit;

import logaudit.audit.result.Report;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * How fast one caller after another asks, and is answered. Requests in whole seconds are counted in
 * an array, a page of time at once, so they need no sorting.
 */
final class Pace {
  /** Pages start at its multiples. */
  static final int PAGE_SECONDS = 1 << 16;

  private static final int DIGITS = 3;

  // The requests that wait for their turn: how many each second has, and a bit for those with any.
  private final long[] counts = new long[PAGE_SECONDS];
  private final long[] occupied = new long[PAGE_SECONDS / Long.SIZE];
  private int earliest = PAGE_SECONDS;
  private int latest = -1;
  private long pageStart;

  private Histogram gaps = new Histogram(DIGITS);
  private Histogram responses = new Histogram(DIGITS);
  private Peak perSecond = new Peak(1_000);
  private Peak perMinute = new Peak(60_000);
  private long previous = Long.MIN_VALUE;
  private long responseMillis;

  /** No request before this time is still to come. It turns to that time's page. */
  void advanceTo(long time) {
    while (earliest <= latest && pageStart + earliest * 1000L < time) {
      add(pageStart + earliest * 1000L, counts[earliest]);
      counts[earliest] = 0;
      int word = earliest / Long.SIZE;
      occupied[word] &= occupied[word] - 1;
      while (occupied[word] == 0 && word < latest / Long.SIZE) {
        word++;
      }
      earliest = word * Long.SIZE + Long.numberOfTrailingZeros(occupied[word]);
    }
    if (earliest > latest) {
      earliest = PAGE_SECONDS;
      latest = -1;
      pageStart = time - Math.floorMod(time, PAGE_SECONDS * 1000L);
    }
  }

  /** A request in this second of the present page. They may come in any order. */
  void addInPage(int second) {
    counts[second]++;
    occupied[second / Long.SIZE] |= 1L << second;
    earliest = second < earliest ? second : earliest;
    latest = second > latest ? second : latest;
  }

  /** Requests at the time that it has advanced to. */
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

  /** Leaves it empty, for the next caller. */
  Report.Pace finish() {
    advanceTo(Long.MAX_VALUE);
    Report.Pace pace =
        new Report.Pace(
            perSecond.highest,
            perMinute.highest,
            percentiles(gaps),
            percentiles(responses),
            responseMillis / 1000.0);
    gaps = new Histogram(DIGITS);
    responses = new Histogram(DIGITS);
    perSecond = new Peak(1_000);
    perMinute = new Peak(60_000);
    previous = Long.MIN_VALUE;
    responseMillis = 0;
    return pace;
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
