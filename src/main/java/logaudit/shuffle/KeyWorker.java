package logaudit.shuffle;

/** Reads records one key and subkey at a time, into a result. */
public abstract class KeyWorker<R> implements Stage.Worker<R> {
  public final R result;
  private final Cursor record = new Cursor();
  private SortedRecords records = cursor -> false;
  private boolean more;

  public KeyWorker(R result) {
    this.result = result;
  }

  /** Starts on a key's first record, and must call {@link #nextOfKey} until that returns false. */
  protected abstract void readKey(Cursor first);

  protected final boolean nextOfKey() {
    long key = record.key();
    long subkey = record.subkey();
    more = records.next(record);
    return more && record.key() == key && record.subkey() == subkey;
  }

  /** How many records a key has, and the times of its first and its last. */
  public record Span(long records, long first, long last) {}

  /** Passes over the rest of the key, from the current record on. */
  protected final Span countKey() {
    long first = record.time();
    long last;
    long count = 0;
    do {
      last = record.time();
      count++;
    } while (nextOfKey());
    return new Span(count, first, last);
  }

  @Override
  public final void read(SortedRecords partition) {
    records = partition;
    more = records.next(record);
    while (more) {
      readKey(record);
    }
  }

  @Override
  public R finish() {
    return result;
  }
}
