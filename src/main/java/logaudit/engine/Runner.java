package logaudit.engine;

import java.util.BitSet;
import java.util.List;
import logaudit.base.Mergeable;
import logaudit.log.LogSource;

/** Runs the passes somewhere: on this machine's threads, or on a cluster. */
public interface Runner {
  /** Partitioned records, which only the runner that made them can read. */
  interface Records {
    /** Frees their memory and disk. */
    void discard();
  }

  /** A pass's merged summary and the records that it wrote. */
  record Output<R>(R summary, Records records) {}

  /** Reads every source into an {@link Intake}, giving it the source's index in the list. */
  Output<Survey> read(List<LogSource> sources, Intake.Plan plan);

  /** Gives the chosen partitions to the stage's workers. */
  <R extends Mergeable<R>> Output<R> run(Records input, BitSet partitions, Stage<R> stage);

  default <R extends Mergeable<R>> Output<R> run(Records input, Stage<R> stage) {
    BitSet all = new BitSet();
    all.set(0, Cursor.PARTITIONS);
    return run(input, all, stage);
  }
}
