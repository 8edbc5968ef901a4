package logaudit.ingest;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import logaudit.dedup.Batch;
import logaudit.dedup.Lane;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.Stage;
import logaudit.stack.Clocks;
import logaudit.stack.Lanes;
import logaudit.stack.LayerEvidence;
import logaudit.stack.OverlapEvidence;
import org.jspecify.annotations.Nullable;

/** The stages of learning that see the lines as they were read: by URL and user agent. */
public final class UrlPasses {
  /** Enough lines to tell a lane's role. More would only cost time. */
  private static final long SAMPLE = 20_000;

  private UrlPasses() {}

  /** Writes the records again with their corrected times. */
  public static Stage<NoSummary> shift(Layout layout, Clocks clocks) {
    return (out, budget, temp) ->
        layout.forEachLine(
            (record, line) -> {
              LineRecord.refile(
                  record, clocks.shift(line.lane.log(), line.start, line.zoneAssumed), out);
            });
  }

  public static Stage<OverlapEvidence> overlaps(Layout layout, SharedSeconds shared) {
    return (out, budget, temp) ->
        gather(
            layout,
            new OverlapEvidence(),
            OverlapEvidence::add,
            record -> {
              long stamp = LineRecord.stampOf(record);
              long lag = LineRecord.lagOfTwin(record);
              return shared.has(stamp) || (lag > 0 && shared.has(stamp + lag));
            });
  }

  public static Stage<LayerEvidence> layers(Layout layout) {
    return (out, budget, temp) ->
        gather(
            layout, new LayerEvidence(layout.lanes(), layout.overlaps()), LayerEvidence::add, null);
  }

  private static <E> Stage.Worker<E> gather(
      Layout layout, E evidence, BiConsumer<E, Batch> add, @Nullable Predicate<Cursor> wanted) {
    return new BatchWorker<>(layout) {
      @Override
      public @Nullable Predicate<Cursor> sieve() {
        return wanted;
      }

      @Override
      protected void take(Batch batch) {
        add.accept(evidence, batch);
      }

      @Override
      public E finish() {
        return evidence;
      }
    };
  }

  /**
   * Partitions that together hold enough of every lane, or all of a small one. A partition holds
   * its URLs from the whole input, so the choice favours no file and no time.
   */
  public static BitSet sample(Lanes lanes, Survey survey) {
    BitSet chosen = new BitSet();
    for (Lane lane : lanes.all()) {
      long[] lines = survey.shapesByPartition[lane.shape()];
      double wanted = (double) SAMPLE / lane.lines() * Arrays.stream(lines).sum();
      for (int partition = 0; partition < lines.length && wanted > 0; partition++) {
        if (lines[partition] > 0) {
          chosen.set(partition);
          wanted -= (double) lines[partition];
        }
      }
    }
    return chosen;
  }
}
