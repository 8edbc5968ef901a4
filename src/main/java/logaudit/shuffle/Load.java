package logaudit.shuffle;

import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** As many of a partition's blocks as are sorted at once. One thread fills it again and again. */
final class Load implements Cursor.Source {
  private static final int AHEAD = 128;

  private final int budgetWords;
  private final int blockWords;
  private final RadixSort radix = new RadixSort();
  private final Cursor candidate = new Cursor(null);

  private long[] words = {};
  private int length;

  /** Open addressing over the keys. A slot holds a key's number plus one. */
  private int[] slots = new int[1 << 10];

  // For each key: its offset; how many records it has, then where they end in `sorted`; its slot.
  private int[] keys = new int[1 << 9];
  private int[] ends = new int[1 << 9];
  private int[] slotsOfKeys = new int[1 << 9];
  private int keyCount;

  // For each record in the order of the blocks: its offset, and its key's number.
  private int[] offsets = {};
  private int[] numbers = {};
  private int count;

  private int[] sorted = {};
  private int nextKey;

  /** The records up to this rank have been fetched into the processor's cache. */
  private int fetchedTo;

  private int @Nullable [] keyOrder;

  Load(Budget budget) {
    blockWords = budget.blockBytes() / Long.BYTES;
    // A key and its record take six words, so every key's number then fits its header.
    budgetWords = Math.min(budget.sortBytes() / Long.BYTES, 5 * Entry.MAX_LINK);
  }

  /** Takes blocks until it is full, and returns a cursor before their first record. */
  Cursor fill(Iterator<RecordBlock> blocks, @Nullable Predicate<Cursor> sieve) {
    for (int number = 0; number < keyCount; number++) {
      slots[slotsOfKeys[number]] = 0;
    }
    length = 0;
    keyCount = 0;
    count = 0;
    nextKey = 0;
    fetchedTo = 0;
    keyOrder = null;
    while (length < budgetWords && blocks.hasNext()) {
      RecordBlock block = blocks.next();
      reserve(block.length());
      block.copyTo(words, length);
      int before = count;
      index(length, length + block.length(), sieve);
      length += count > before ? block.length() : 0;
    }
    group();
    Cursor cursor = new Cursor(this);
    cursor.use(words, sorted);
    return cursor;
  }

  /** Makes room at once for a partition of so many words, which spares growing to it. */
  void expect(long partitionWords) {
    if (words.length < Math.min(partitionWords, budgetWords)) {
      words = new long[0];
      length = 0;
      count = 0;
      grow((int) Math.min(partitionWords, (long) budgetWords + blockWords));
    }
  }

  private void reserve(int more) {
    if (length + more > words.length) {
      grow(Math.max(length + more, Math.min(4 * (length + more), budgetWords + more)));
    }
  }

  private void grow(int capacity) {
    words = Arrays.copyOf(words, capacity);
    candidate.words = words;
    offsets = Arrays.copyOf(offsets, capacity / Entry.RECORD_WORDS);
    numbers = Arrays.copyOf(numbers, offsets.length);
  }

  private void index(int from, int to, @Nullable Predicate<Cursor> sieve) {
    long[] block = words;
    int[] recordOffsets = offsets;
    int[] keyNumbers = numbers;
    int records = count;
    for (int at = from; at < to; ) {
      long header = block[at];
      if (header >= 0 && (sieve == null || sieve.test(candidate.movedTo(at, header)))) {
        int key = at - Entry.link(header);
        int number = Entry.link(block[key]) - 1;
        number = number < 0 ? numberOf(key) : number;
        ends[number]++;
        recordOffsets[records] = at;
        keyNumbers[records++] = number;
      }
      at += Entry.length(header);
    }
    count = records;
  }

  private int numberOf(int key) {
    if (keyCount == keys.length) {
      keys = Arrays.copyOf(keys, 2 * keyCount);
      ends = Arrays.copyOf(ends, 2 * keyCount);
      slotsOfKeys = new int[2 * keyCount];
      slots = new int[4 * keyCount];
      for (int number = 0; number < keyCount; number++) {
        slotsOfKeys[number] = slotOf(keys[number]);
        slots[slotsOfKeys[number]] = number + 1;
      }
    }
    int slot = slotOf(key);
    if (slots[slot] == 0) {
      keys[keyCount] = key;
      slotsOfKeys[keyCount] = slot;
      ends[keyCount++] = 0;
      slots[slot] = keyCount;
    }
    words[key] |= (long) slots[slot] << Entry.LINK_SHIFT;
    return slots[slot] - 1;
  }

  // Comparing the text means that a forged hash collision cannot give a request another's URL.
  private int slotOf(int key) {
    int mask = slots.length - 1;
    int slot = (int) words[key + 1] & mask;
    while (slots[slot] != 0 && !Entry.sameKey(words, key, words, keys[slots[slot] - 1])) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** A counting sort by key. */
  private void group() {
    if (sorted.length < count) {
      sorted = new int[offsets.length];
    }
    for (int number = 0, start = 0; number < keyCount; number++) {
      int records = ends[number];
      ends[number] = start;
      start += records;
    }
    scatter(offsets, numbers, count, ends, sorted);
  }

  private static void scatter(int[] offsets, int[] numbers, int count, int[] ends, int[] sorted) {
    for (int record = 0; record < count; record++) {
      sorted[ends[numbers[record]]++] = offsets[record];
    }
  }

  /** Gives the keys in the order of their hashes, as runs that will be merged must have them. */
  void orderKeys() {
    int[] order = Arrays.copyOf(keys, keyCount);
    radix.sort(words, order, 0, keyCount);
    Arrays.setAll(order, rank -> Entry.link(words[order[rank]]) - 1);
    keyOrder = order;
  }

  // A key's records are sorted just before they are read, so that they are fetched only once.
  @Override
  public boolean advance(Cursor cursor) {
    if (nextKey == keyCount) {
      return false;
    }
    int number = keyOrder == null ? nextKey : keyOrder[nextKey];
    nextKey++;
    int from = number == 0 ? 0 : ends[number - 1];
    if (ends[number] > fetchedTo) {
      int start = Math.max(from, fetchedTo);
      fetchedTo = Math.min(count, Math.max(ends[number], from + AHEAD));
      if (fetchedTo - start <= Cursor.FAR) {
        cursor.fetch(start, fetchedTo);
      }
    }
    if (ends[number] - from > 1) {
      radix.sort(words, sorted, from, ends[number]);
    }
    cursor.give(keys[number], sorted, from, ends[number]);
    return true;
  }
}
