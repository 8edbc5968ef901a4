package logaudit.shuffle;

/** Counts distinct addresses exactly, however many there are. */
public interface AddressCounter {
  void add(long high, long low);

  /** Returns the count and starts again from nothing. */
  long drain();
}
