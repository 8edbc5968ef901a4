package logaudit.shuffle;

import java.io.Serializable;
import java.util.function.BooleanSupplier;
import logaudit.base.Mergeable;

/** The inputs of the first pass, which turns them into records. */
public interface Feed<R extends Mergeable<R>> extends Serializable {
  /** Inputs that are being read. Any number of threads may join in, each with its own writer. */
  interface Open<R> {
    /** Reads until the inputs end or {@code stopped} says so, and returns this thread's summary. */
    R read(RecordWriter out, BooleanSupplier stopped);
  }

  /** The stored bytes of each input, or -1 where that is unknown. */
  long[] sizes();

  /** A run of the inputs, for a task that will read them on one thread. */
  Feed<R> part(int from, int to);

  Open<R> open(Progress progress);
}
