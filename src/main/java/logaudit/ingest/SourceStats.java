package logaudit.ingest;

import java.util.HashMap;
import java.util.Map;
import logaudit.base.Mergeable;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import org.jspecify.annotations.Nullable;

/** What reading showed about one source. */
final class SourceStats implements Mergeable<SourceStats> {
  final Map<Integer, Long> shapes = new HashMap<>();
  final Map<Long, DayAddresses> addresses = new HashMap<>();
  final Coverage zoned = new Coverage();
  final Coverage zoneless = new Coverage();
  LogReader.@Nullable Summary summary;
  long readable;
  long bytesSent;
  long first = Long.MAX_VALUE;
  long last = Long.MIN_VALUE;
  boolean hasIds;
  boolean hasNat64;

  private long today = Long.MIN_VALUE;
  private DayAddresses todays = new DayAddresses();

  void add(LogLine line) {
    (line.zoneAssumed ? zoneless : zoned).add(line.time);
    bytesSent += line.size > 0 ? line.size : 0;
    first = line.time < first ? line.time : first;
    last = line.time > last ? line.time : last;
    hasIds |= !line.requestId.isEmpty();
  }

  DayAddresses addressesAt(long time) {
    return time < today || time >= today + Times.DAY ? turnTo(time) : todays;
  }

  private DayAddresses turnTo(long time) {
    long day = Math.floorDiv(time, Times.DAY);
    today = day * Times.DAY;
    todays = addresses.computeIfAbsent(day, unused -> new DayAddresses());
    return todays;
  }

  /** From the first kept line to the end of the last one's second. */
  TimeRange span() {
    return shapes.isEmpty() ? TimeRange.ALL : new TimeRange(first, last + 1000);
  }

  @Override
  public void merge(SourceStats other) {
    other.shapes.forEach((shape, count) -> shapes.merge(shape, count, Long::sum));
    zoneless.merge(other.zoneless);
    other.addresses.forEach(
        (day, sample) -> {
          DayAddresses own = addresses.putIfAbsent(day, sample);
          if (own != null) {
            own.merge(sample);
          }
        });
    summary = summary != null ? summary : other.summary;
    zoned.merge(other.zoned);
    bytesSent += other.bytesSent;
    readable += other.readable;
    first = Math.min(first, other.first);
    last = Math.max(last, other.last);
    hasIds |= other.hasIds;
    hasNat64 |= other.hasNat64;
  }
}
