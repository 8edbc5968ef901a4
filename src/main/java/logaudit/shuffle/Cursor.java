package logaudit.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.PriorityQueue;
import logaudit.base.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition's records. Those of a key come together, by subkey, time and position. The
 * keys come in any order.
 */
public final class Cursor {
  /** Fixed, so that results cannot depend on the machine or the size of the input. */
  public static final int PARTITIONS = 256;

  private static final int AHEAD = 32;

  /** Those of an ordinary line with its twin. */
  private static final int USUAL_WORDS = 6;

  /** A key with fewer records has them in the processor's cache from their sorting. */
  static final int FAR = 2_048;

  /** Moves a cursor on, when it has used up the records that it was given. */
  interface Source {
    boolean advance(Cursor cursor);
  }

  /** The record is the first of its key. */
  public boolean startsKey;

  long[] words = {};
  int key;
  int start;

  /** Keeps the compiler from dropping the reads of {@link #fetch}. */
  long fetched;

  private int at;

  private final @Nullable Source source;
  private int[] offsets = {};
  private int rank;
  private int end;
  private boolean hasTwin;
  private long twin;

  /** Twins that other records of the key come before. Null until there is one. */
  private @Nullable PriorityQueue<Integer> waiting;

  private boolean anyWaiting;

  Cursor(@Nullable Source source) {
    this.source = source;
  }

  public static int partitionOf(long hash) {
    return (int) (hash >>> 56);
  }

  /** Moves to the next record, after which the previous one may be gone. */
  public boolean next() {
    startsKey = false;
    if (hasTwin) {
      hasTwin = false;
      Entry.become(words, start, twin);
      if (!anyWaiting && (rank == end || Entry.precedes(words, start, offsets[rank]))) {
        at = start + Entry.RECORD_WORDS;
        return true;
      }
      waiting().add(start);
      anyWaiting = true;
    }
    if (anyWaiting && (rank == end || Entry.precedes(words, waiting().element(), offsets[rank]))) {
      enter(waiting().remove());
      anyWaiting = !waiting().isEmpty();
      return true;
    }
    if (rank < end) {
      if (rank % AHEAD == 0 && end - rank > FAR) {
        fetch(rank, rank + AHEAD);
      }
      enter(offsets[rank++]);
      return true;
    }
    return source != null && source.advance(this);
  }

  /** Reads the records of these ranks in a row, so that the waits for memory overlap. */
  void fetch(int from, int to) {
    long[] block = words;
    int[] records = offsets;
    long sum = 0;
    for (int next = from; next < to; next++) {
      int end = records[next] + USUAL_WORDS;
      sum += block[records[next]] + block[(end < block.length ? end : block.length) - 1];
    }
    fetched += sum;
  }

  private PriorityQueue<Integer> waiting() {
    if (waiting == null) {
      waiting = new PriorityQueue<>((one, other) -> Entry.compare(words, one, words, other));
    }
    return waiting;
  }

  private void enter(int record) {
    start = record;
    at = record + Entry.RECORD_WORDS;
    if ((words[record] & Entry.HAS_TWIN) != 0) {
      hasTwin = true;
      twin = Entry.split(words, record);
    }
  }

  /** Moves to the first of one key's records, whose offsets these are. */
  void give(int keyOffset, int[] sorted, int from, int to) {
    key = keyOffset;
    enter(sorted[from]);
    startsKey = true;
    rank = from + 1;
    end = to;
  }

  void use(long[] block, int[] sorted) {
    words = block;
    offsets = sorted;
  }

  Cursor movedTo(int record, long header) {
    key = record - Entry.link(header);
    start = record;
    at = record + Entry.RECORD_WORDS;
    return this;
  }

  public long keyHash() {
    return words[key + 1];
  }

  public int keyFacts() {
    return Entry.facts(words[key]);
  }

  public byte[] keyText() {
    return Bytes.unpack(words, key + Entry.KEY_WORDS, Entry.textLength(words[key]));
  }

  public int tag() {
    return Entry.tag(words[start]);
  }

  /** For a copy that {@link #readRecord} made. */
  public void addToTag(int bits) {
    words[start] |= bits;
  }

  public long subkey() {
    return words[start + 1];
  }

  public long time() {
    return words[start + 2];
  }

  /**
   * For a sieve, which decides for a record and its twin at once: the twin's time, or else its own.
   */
  public long lastTime() {
    long header = words[start];
    return time()
        + ((header & Entry.HAS_TWIN) == 0
            ? 0
            : Entry.lateness(words[start + Entry.length(header) - 1]));
  }

  public long position() {
    return words[start + 3];
  }

  /** The record's words with those of its key. */
  public int size() {
    return Entry.length(words[key]) + Entry.length(words[start]);
  }

  public boolean hasMore() {
    return at < start + Entry.length(words[start]);
  }

  /** A word of the payload, without reading on. */
  public long peek(int word) {
    return words[start + Entry.RECORD_WORDS + word];
  }

  public long readLong() {
    return words[at++];
  }

  public byte[] readBytes() {
    int length = (int) words[at];
    byte[] bytes = Bytes.unpack(words, at + 1, length);
    at += 1 + Bytes.wordsFor(length);
    return bytes;
  }

  public String readText() {
    return new String(readBytes(), UTF_8);
  }

  /** Passes over a text if it is this one. */
  boolean skipText(long[] text, int length) {
    boolean same = words[at] == length && Bytes.same(text, 0, words, at + 1, text.length);
    at += same ? 1 + text.length : 0;
    return same;
  }

  /** A copy of the record that {@link RecordWriter#putRecord} wrote here. */
  public Cursor readRecord() {
    int keyWords = Entry.length(words[at]);
    Cursor inner = new Cursor(null);
    inner.words = Arrays.copyOfRange(words, at, at + keyWords + Entry.length(words[at + keyWords]));
    inner.start = keyWords;
    inner.at = keyWords + Entry.RECORD_WORDS;
    inner.startsKey = true;
    at += inner.words.length;
    return inner;
  }
}
