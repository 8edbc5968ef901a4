package logaudit.ingest;

import java.util.HashMap;
import java.util.Map;
import logaudit.base.Mergeable;
import logaudit.base.TimeRange;
import logaudit.dedup.Lane;
import logaudit.shuffle.Cursor;
import logaudit.stack.LineSample;

/** What the reading pass learns besides the records themselves. */
public final class Survey implements Mergeable<Survey> {
  final Map<Integer, SourceStats> sources = new HashMap<>();
  public final Watchlist watchlist = new Watchlist();

  public final BusyAddresses busy = new BusyAddresses();
  public final TextCensus hosts = new TextCensus();
  public final TextCensus bots = new TextCensus();
  final RejectLog rejects;

  /** The same for all the threads of a run. */
  KnownHeaders headers = new KnownHeaders(0);

  public final LineSample sample = new LineSample();

  /** Lines by shape and partition; a shape that no line has is empty. */
  final long[][] shapesByPartition = new long[Lane.SHAPES][0];

  long internal;

  /**
   * Lines in the range whose referer is known, if only to be absent, less those of which it is not.
   */
  long refererBalance;

  Survey(TimeRange range) {
    rejects = new RejectLog(range.isAll());
  }

  public boolean recordsReferers() {
    return refererBalance > 0;
  }

  SourceStats source(int index) {
    return sources.computeIfAbsent(index, unused -> new SourceStats());
  }

  void count(int shape, int partition, long lines) {
    if (shapesByPartition[shape].length == 0) {
      shapesByPartition[shape] = new long[Cursor.PARTITIONS];
    }
    shapesByPartition[shape][partition] += lines;
  }

  @Override
  public void merge(Survey other) {
    other.sources.forEach((index, stats) -> source(index).merge(stats));

    hosts.merge(other.hosts);
    bots.merge(other.bots);
    rejects.merge(other.rejects);
    sample.merge(other.sample);
    internal += other.internal;
    refererBalance += other.refererBalance;
    watchlist.merge(other.watchlist);
    busy.merge(other.busy);
    for (int shape = 0; shape < Lane.SHAPES; shape++) {
      for (int partition = 0; partition < other.shapesByPartition[shape].length; partition++) {
        count(shape, partition, other.shapesByPartition[shape][partition]);
      }
    }
  }
}
