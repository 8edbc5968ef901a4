package logaudit.shuffle;

import java.util.Arrays;
import logaudit.base.Bytes;
import logaudit.base.Fingerprints;
import logaudit.base.Hashes;
import logaudit.base.KeyText;

/**
 * Gathers one thread's records into blocks, a partition to a block. Choose a key, and then begin,
 * fill and end a record. See {@link Entry}.
 */
public final class RecordWriter {
  /** Takes whole blocks. The words are valid only during the call. */
  public interface Sink {
    void block(int partition, long[] words, int from, int length);
  }

  /** Twins' times must agree in this many low bits. */
  public static final int TWIN_TIME_SHIFT = Entry.TWIN_TIME_SHIFT;

  private static final int FIRST_BLOCK = 96;
  private static final int RECENT_BITS = 16;
  private static final int RECENT_WORDS = 4;
  private static final byte[] NO_TEXT = {};

  /** What has been gathered for one partition. */
  private static final class Block {
    long[] words = {};

    // Where it starts in those words, where it ends at present, and where it must.
    int start;
    int end;
    int limit;

    /** Counts the blocks that were handed over. */
    int serial = 1;

    void moveTo(long[] room, int from, int size) {
      words = room;
      start = from;
      end = from;
      limit = from + size;
    }
  }

  private Sink sink;
  private final int blockWords;
  private final Block[] blocks = new Block[Cursor.PARTITIONS];

  /**
   * The blocks share one array, since Java reads an array's length before each write, and those of
   * many arrays would keep dropping out of the processor's cache. It grows with what is written.
   */
  private long[] shared = {};

  private final int shares;
  private long handedOver;

  /**
   * The keys that were chosen lately: a fingerprint, the hash, the facts, and the serial of the
   * block and the offset at which it was written. Most keys are chosen from here alone, since the
   * blocks are too large for the processor's cache.
   */
  private final long[] recent = new long[RECENT_WORDS << RECENT_BITS];

  private Block block;
  private long[] words = {};
  private long sought;
  private int slot;
  private long keyHash;
  private int keyFacts;
  private int key;
  private int last;
  private int at;

  /** Keeps the compiler from dropping the reads of {@link #fetch}. */
  long fetched;

  public RecordWriter(Sink sink, int blockBytes) {
    this(sink, blockBytes, Cursor.PARTITIONS);
  }

  /** With one share, all the records must be of one partition. */
  RecordWriter(Sink sink, int blockBytes, int shares) {
    this.sink = sink;
    this.shares = shares;
    blockWords = blockBytes / Long.BYTES;
    Arrays.setAll(blocks, unused -> new Block());
    block = blocks[0];
  }

  /** Serves another pass with the same buffers, once it is flushed. */
  RecordWriter reusedFor(Sink next) {
    sink = next;
    Arrays.fill(recent, 0);
    return this;
  }

  /** The words that {@link #putText} takes for a text of this length. */
  public static int wordsOfText(int length) {
    return 1 + Bytes.wordsFor(length);
  }

  /**
   * Chooses a key whose hash and facts follow from its text, if it was lately given to {@link
   * #addKey}.
   */
  public boolean recall(long fingerprint, byte[] text, int from, int to) {
    boolean known = recall(fingerprint);
    if (known && !isWritten()) {
      writeKey(text, from, to);
    }
    return known;
  }

  /**
   * Reads the entries of keys that will be recalled, in a row, so that the waits for memory
   * overlap.
   */
  public void fetch(long[] fingerprints, int from, int to) {
    long[] table = recent;
    long sum = 0;
    for (int at = from; at < to; at++) {
      int first = slotOf(fingerprints[at]);
      sum += table[first] + table[first + RECENT_WORDS - 1];
    }
    fetched += sum;
  }

  private static int slotOf(long fingerprint) {
    return RECENT_WORDS * (int) (fingerprint >>> (Long.SIZE - RECENT_BITS));
  }

  private boolean recall(long fingerprint) {
    slot = slotOf(fingerprint);
    sought = fingerprint;
    return recent[slot] == fingerprint;
  }

  /** Turns to the recalled key's block, and tells whether that still holds the key. */
  private boolean isWritten() {
    long[] table = recent;
    int first = slot;
    long place = table[first + 3];
    keyHash = table[first + 1];
    keyFacts = (int) table[first + 2];
    block = blocks[Cursor.partitionOf(keyHash)];
    key = (int) place;
    return block.serial == (int) (place >>> Integer.SIZE);
  }

  public long keyHash() {
    return keyHash;
  }

  public int keyFacts() {
    return keyFacts;
  }

  /** Chooses a partition's key without text. Facts have 19 bits. */
  public void key(int partition, int facts) {
    // Their entries stand side by side, and so stay in the processor's cache.
    long number = (long) facts << Byte.SIZE | partition;
    if (!recall(number << (Long.SIZE - RECENT_BITS) | number) || !isWritten()) {
      addKey((long) partition << (Long.SIZE - Byte.SIZE) | facts, facts, NO_TEXT, 0, 0);
    }
  }

  /** Chooses a key. Keys are the same only if their facts and texts are. */
  public void key(KeyText text, int facts) {
    if (!recall(Hashes.of(facts, text.fingerprint), text.bytes, text.from, text.to)) {
      // Sorted runs are merged by their keys' hashes alone, so those must tell the facts apart too.
      addKey(
          Hashes.of(text.bytes, text.from, text.to) ^ facts, facts, text.bytes, text.from, text.to);
    }
  }

  /** Chooses a key that has this hash. */
  public void key(long hash, int facts, byte[] text) {
    if (!recall(
        Hashes.of(facts, Fingerprints.of(text, 0, text.length) + hash), text, 0, text.length)) {
      addKey(hash, facts, text, 0, text.length);
    }
  }

  /** Chooses the key of another record. */
  public void keyOf(Cursor record) {
    if (!recall(Hashes.of(1, record.keyHash()))
        || !isWritten()
        || !Entry.sameKey(block.words, key, record.words, record.key)) {
      remember(record.keyHash(), record.keyFacts());
      copyKey(record.words, record.key, 0);
    }
  }

  /** Writes a key that {@link #recall} has just failed to find. */
  public void addKey(long hash, int facts, byte[] text, int from, int to) {
    remember(hash, facts);
    writeKey(text, from, to);
  }

  private void remember(long hash, int facts) {
    long[] table = recent;
    table[slot] = sought;
    table[slot + 1] = hash;
    table[slot + 2] = facts;
    keyHash = hash;
    keyFacts = facts;
    block = blocks[Cursor.partitionOf(hash)];
  }

  private void writeKey(byte[] text, int from, int to) {
    long[] target = startKey(Entry.keyHeader(keyFacts, to - from), 0);
    target[key + 1] = keyHash;
    Bytes.pack(text, from, to, target, key + Entry.KEY_WORDS);
  }

  private void copyKey(long[] source, int from, int spare) {
    int length = Entry.length(source[from]);
    long[] target = startKey(Entry.withoutLink(source[from]), spare);
    System.arraycopy(source, from + 1, target, key + 1, length - 1);
  }

  private long[] startKey(long header, int spare) {
    int length = Entry.length(header);
    Block into = block;
    if (into.end + length + spare > into.limit) {
      makeRoom(length + spare);
    }
    key = into.end;
    into.end += length;
    into.words[key] = header;
    recent[slot + 3] = (long) into.serial << Integer.SIZE | key;
    return into.words;
  }

  /**
   * Starts a record under the chosen key. Its tag has 21 bits, and its payload at most these words.
   */
  public void begin(int tag, long subkey, long time, long position, int payloadWords) {
    Block into = block;
    if (into.end + Entry.RECORD_WORDS + payloadWords > into.limit) {
      repeatKey(Entry.RECORD_WORDS + payloadWords);
    }
    int start = into.end;
    long[] target = into.words;
    target[start + 3] = position;
    target[start + 2] = time;
    target[start + 1] = subkey;
    target[start] = ((long) start - key) << Entry.LINK_SHIFT | tag;
    words = target;
    at = start + Entry.RECORD_WORDS;
  }

  /** The block may be handed over, and then the next one needs the key too. */
  private void repeatKey(int spare) {
    copyKey(Arrays.copyOfRange(block.words, key, key + Entry.length(block.words[key])), 0, spare);
  }

  public void putLong(long value) {
    words[at++] = value;
  }

  public void putText(byte[] source, int from, int to) {
    words[at] = (long) to - from;
    Bytes.pack(source, from, to, words, at + 1);
    at += wordsOfText(to - from);
  }

  public void putText(byte[] text) {
    putText(text, 0, text.length);
  }

  /** Puts another record with its key, which take {@link Cursor#size} words. */
  public void putRecord(Cursor record) {
    put(record.words, record.key, Entry.length(record.words[record.key]));
    put(record.words, record.start, Entry.length(record.words[record.start]));
  }

  private void put(long[] source, int from, int count) {
    System.arraycopy(source, from, words, at, count);
    at += count;
  }

  public void end() {
    Block into = block;
    last = into.end;
    words[last] |= (long) (at - last) << Entry.LENGTH_SHIFT;
    into.end = at;
    if (into.limit - into.start > blockWords) {
      // One outsize record must not leave its partition with an outsize block.
      flush(Cursor.partitionOf(keyHash));
      into.moveTo(shared, 0, 0);
    }
  }

  /**
   * Adds a record that differs from the one just ended only in these, if one word can hold it.
   *
   * @param upperHalf that of the payload's first word
   */
  public boolean twin(long time, long position, int upperHalf) {
    Block into = block;
    if (into.end == into.limit || !Entry.join(words, last, time, position, upperHalf)) {
      return false;
    }
    into.end++;
    return true;
  }

  /** Writes the cursor's record again, under the chosen key and with these sort words. */
  public void copy(Cursor record, long subkey, long time) {
    int payload = Entry.length(record.words[record.start]) - Entry.RECORD_WORDS;
    begin(record.tag(), subkey, time, record.position(), payload);
    put(record.words, record.start + Entry.RECORD_WORDS, payload);
    end();
  }

  private void makeRoom(int needed) {
    int partition = Cursor.partitionOf(keyHash);
    flush(partition);
    int share = shared.length / shares;
    if (handedOver >= shared.length && share < blockWords) {
      share = Math.min(blockWords, Math.max(FIRST_BLOCK, 8 * share));
      shared = new long[shares * share];
    }
    if (needed > share) {
      block.moveTo(new long[needed], 0, needed);
    } else {
      block.moveTo(shared, partition % shares * share, share);
    }
  }

  private void flush(int partition) {
    Block full = blocks[partition];
    if (full.end > full.start) {
      sink.block(partition, full.words, full.start, full.end - full.start);
      handedOver += full.end - full.start;
      full.end = full.start;

      full.serial++;
    }
  }

  /** Hands over what is left. */
  public void flush() {
    for (int partition = 0; partition < blocks.length; partition++) {
      flush(partition);
    }
  }
}
