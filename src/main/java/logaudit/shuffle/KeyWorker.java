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
