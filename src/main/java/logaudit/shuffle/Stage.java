package logaudit.shuffle;

import java.io.Serializable;
import logaudit.base.Mergeable;

/** One pass over partitioned records. It gives a summary, and may write records for another. */
public interface Stage<R extends Mergeable<R>> extends Serializable {
  /** One thread's or task's share of the pass. */
  interface Worker<R> {
    /** Called for each partition. All the records with one key are in the same one. */
    void read(SortedRecords records);

    R finish();
  }

  Worker<R> start(RecordWriter out, Budget budget, TempFolder temp);
}
