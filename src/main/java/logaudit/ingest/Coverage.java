package logaudit.ingest;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import logaudit.base.Mergeable;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import org.roaringbitmap.RoaringBitmap;

/** The seconds in which any line was logged. It is small for a quiet log and for a busy one. */
public final class Coverage implements Mergeable<Coverage> {
  /** A bitmap's numbers span only decades, and a stray date can lie further off. */
  private static final int PAGE_BITS = 30;

  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;
  private static final long SHORTEST_GAP = 5 * 60_000;
  private static final int GAP_IN_SPACINGS = 20;

  /** A silence this long is left out of the mean, or one stray date would hide every real gap. */
  private static final long STRAY = 90 * Times.DAY;

  private final TreeMap<Long, RoaringBitmap> pages = new TreeMap<>();

  private long currentIndex = Long.MIN_VALUE;

  // The stretch of 64 seconds that was added to last, and those of them that have been since.
  private long latestWord = Long.MIN_VALUE;
  private long latestSeconds;

  private long latest = Long.MIN_VALUE;
  private RoaringBitmap current = new RoaringBitmap();

  public void add(long time) {
    if (time != latest) {
      latest = time;
      addSecond(Math.floorDiv(time, 1000));
    }
  }

  private void addSecond(long second) {
    long word = second >> 6;
    if (word == latestWord && (latestSeconds >>> second & 1) != 0) {
      return;
    }
    latestSeconds = (word == latestWord ? latestSeconds : 0) | 1L << second;
    latestWord = word;
    if (second >> PAGE_BITS != currentIndex) {
      currentIndex = second >> PAGE_BITS;
      current = pages.computeIfAbsent(currentIndex, unused -> new RoaringBitmap());
    }
    current.add((int) second & IN_PAGE);
  }

  boolean contains(long time) {
    long second = Math.floorDiv(time, 1000);
    RoaringBitmap page = pages.get(second >> PAGE_BITS);
    return page != null && page.contains((int) second & IN_PAGE);
  }

  /** The seconds that both have. */
  Coverage and(Coverage other) {
    Coverage both = new Coverage();
    pages.forEach(
        (at, page) ->
            both.keep(
                at, RoaringBitmap.and(page, other.pages.getOrDefault(at, new RoaringBitmap()))));
    return both;
  }

  private void keep(long index, RoaringBitmap page) {
    if (!page.isEmpty()) {
      pages.put(index, page);
    }
  }

  @Override
  public void merge(Coverage other) {
    other.pages.forEach(
        (at, page) -> pages.computeIfAbsent(at, unused -> new RoaringBitmap()).or(page));
  }

  /** Gives, in order, the first logged second of each step of so many seconds that has one. */
  public void forEach(int step, LongConsumer times) {
    long next = Long.MIN_VALUE;
    for (Map.Entry<Long, RoaringBitmap> page : pages.entrySet()) {
      long start = page.getKey() << PAGE_BITS;
      for (long bit;
          (bit = page.getValue().nextValue(next <= start ? 0 : (int) (next - start))) >= 0; ) {
        times.accept((start + bit) * 1000);
        next = start + bit - Math.floorMod(start + bit, step) + step;
      }
    }
  }

  /** Only the seconds that touch this range. */
  public Coverage within(TimeRange range) {
    Coverage inside = new Coverage();
    long first = Math.floorDiv(range.from(), 1000);
    long end = Math.floorDiv(range.to() - 1, 1000) + 1;
    if (first < end) {
      pages
          .subMap(first >> PAGE_BITS, true, end >> PAGE_BITS, true)
          .forEach(
              (index, page) -> {
                long start = index << PAGE_BITS;
                long from = Math.max(0, first - start);
                inside.keep(
                    index,
                    page.selectRange(from, Math.max(from, Math.min(end - start, IN_PAGE + 1L))));
              });
    }
    return inside;
  }

  public long seconds() {
    return pages.values().stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
  }

  public boolean isEmpty() {
    return pages.isEmpty();
  }

  /** From the first logged second to the end of the last. There must be one. */
  public TimeRange span() {
    long first = (pages.firstKey() << PAGE_BITS) + pages.firstEntry().getValue().first();
    long end = (pages.lastKey() << PAGE_BITS) + pages.lastEntry().getValue().last() + 1;
    return new TimeRange(first * 1000, end * 1000);
  }

  /** Silences longer than both 5 minutes and 20 times the mean spacing, in order. */
  public List<TimeRange> gaps() {
    if (isEmpty()) {
      return List.of();
    }

    TimeRange span = span();
    long length = span.to() - span.from();
    for (TimeRange stray : silences(STRAY)) {
      length -= stray.to() - stray.from();
    }
    return silences(Math.max(SHORTEST_GAP, GAP_IN_SPACINGS * length / seconds()));
  }

  /** The silences that are longer than this many milliseconds, in order. */
  public List<TimeRange> silences(long longest) {
    List<TimeRange> gaps = new ArrayList<>();
    long coveredTo = Long.MAX_VALUE / 2;
    for (Map.Entry<Long, RoaringBitmap> page : pages.entrySet()) {
      long start = page.getKey() << PAGE_BITS;
      RoaringBitmap seconds = page.getValue();
      for (long bit = seconds.first(); bit >= 0; bit = seconds.nextValue((int) bit)) {
        if ((start + bit) * 1000 - coveredTo > longest) {
          gaps.add(new TimeRange(coveredTo, (start + bit) * 1000));
        }
        // No silence that ends within that time is long enough.
        bit = seconds.previousValue((int) Math.min(bit + longest / 1000, IN_PAGE)) + 1;
        coveredTo = (start + bit) * 1000;
      }
    }
    return gaps;
  }
}
