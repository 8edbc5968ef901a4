package logaudit.audit;

/**
 * Puts requests in whole seconds in order without sorting, by counting them in an array, a page of
 * time at once. It is large, so it serves caller after caller.
 */
final class SecondCounts {
  /** Pages start at its multiples. */
  static final int PAGE_SECONDS = 1 << 16;

  // How many requests each second has, and a bit for those with any.
  private final long[] counts = new long[PAGE_SECONDS];
  private final long[] occupied = new long[PAGE_SECONDS / Long.SIZE];
  private int earliest = PAGE_SECONDS;
  private int latest = -1;
  private long pageStart;

  /** Passes on the requests before this time, of which no more will come, and turns to its page. */
  void advanceTo(long time, Pace pace) {
    while (earliest <= latest && pageStart + earliest * 1000L < time) {
      pace.add(pageStart + earliest * 1000L, counts[earliest]);
      counts[earliest] = 0;
      int word = earliest / Long.SIZE;
      occupied[word] &= occupied[word] - 1;
      while (occupied[word] == 0 && word < latest / Long.SIZE) {
        word++;
      }
      earliest = word * Long.SIZE + Long.numberOfTrailingZeros(occupied[word]);
    }
    if (earliest > latest) {
      earliest = PAGE_SECONDS;
      latest = -1;
      pageStart = time - Math.floorMod(time, PAGE_SECONDS * 1000L);
    }
  }

  /** A request in this second of the present page. They may come in any order. */
  void add(int second) {
    counts[second]++;
    occupied[second / Long.SIZE] |= 1L << second;
    earliest = second < earliest ? second : earliest;
    latest = second > latest ? second : latest;
  }
}
