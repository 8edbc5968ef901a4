package logaudit.shuffle;

/** One partition's records, by key, subkey, time and position. */
public interface SortedRecords {
  /** Moves the cursor to the next record, after which the previous one's bytes may be gone. */
  boolean next(Cursor cursor);
}
