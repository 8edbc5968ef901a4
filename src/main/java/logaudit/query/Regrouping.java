package logaudit.query;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import logaudit.base.KeyText;
import logaudit.shuffle.AddressCounter;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyGroup;
import logaudit.shuffle.RecordWriter;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a query's records into groups, however many there are. What is written in one pass comes
 * back to the reader in the next, a group at a time and in order.
 */
public final class Regrouping {
  private final Consumer<KeyGroup> reader;
  private Runnable beforeEnd = () -> {};
  private @Nullable RecordWriter out;
  private @Nullable Supplier<AddressCounter> counters;
  private int number;

  Regrouping(Consumer<KeyGroup> reader) {
    this.reader = reader;
  }

  /** For a writer that holds some back: it is told when a pass is about to end. */
  public Regrouping flushing(Runnable flush) {
    beforeEnd = flush;
    return this;
  }

  /**
   * Starts a record, which the caller fills and ends. The group must be a hash. Its records come
   * back by {@code order} and then by {@code tie}, with the group as their subkey.
   */
  public RecordWriter begin(long group, int tag, long order, long tie, int payloadWords) {
    RecordWriter writer = Objects.requireNonNull(out);
    writer.key(Cursor.partitionOf(group), number);
    writer.begin(tag, group, order, tie, payloadWords);
    return writer;
  }

  /** The same for a group that is a text and a number. */
  public RecordWriter begin(KeyText text, long subkey, long order, long tie, int payloadWords) {
    RecordWriter writer = Objects.requireNonNull(out);
    writer.key(text, number);
    writer.begin(0, subkey, order, tie, payloadWords);
    return writer;
  }

  /** A new counter within the run's budget of memory. */
  public AddressCounter addressCounter() {
    return Objects.requireNonNull(counters).get();
  }

  /** For the plan. The number comes back as each record's {@link Cursor#keyFacts}. */
  public void connect(int ownNumber, RecordWriter writer, Supplier<AddressCounter> newCounter) {
    number = ownNumber;
    out = writer;
    counters = newCounter;
  }

  public void read(KeyGroup records) {
    reader.accept(records);
  }

  public void endPass() {
    beforeEnd.run();
  }
}
