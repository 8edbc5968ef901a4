package logaudit.audit.kit;

import java.util.function.Supplier;
import logaudit.shuffle.AddressCounter;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;

/**
 * Lets a check see its data in another order than by URL, however much there is. What it writes
 * here is sorted, and comes back to {@link Check#regrouped} in the next pass.
 */
public final class Regrouping {
  /** The top bits of a record's subkey say which check wrote it. */
  private static final int CHECK_SHIFT = 56;

  private final RecordWriter out;
  private final long check;
  private final Supplier<AddressCounter> counters;

  /** The records with one key and subkey. It starts on the first. */
  public interface Group {
    Cursor record();

    /** Moves to the next record, or returns false. */
    boolean next();

    default int subkey() {
      return (int) record().subkey();
    }
  }

  Regrouping(RecordWriter out, int check, Supplier<AddressCounter> counters) {
    this.out = out;
    this.check = (long) check << CHECK_SHIFT;
    this.counters = counters;
  }

  /** Starts a record, which the caller fills and ends. The key's top byte picks its partition. */
  public RecordWriter begin(long key, int subkey, long time, long position, int maxPayload) {
    out.begin(key, check | Integer.toUnsignedLong(subkey), time, position, maxPayload);
    return out;
  }

  /** A new counter within the run's budget of memory. */
  public AddressCounter addressCounter() {
    return counters.get();
  }

  static int checkOf(Cursor record) {
    return (int) (record.subkey() >>> CHECK_SHIFT);
  }
}
