package logaudit.shuffle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import logaudit.base.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Puts any number of byte strings in one order, for output. The {@link Sorter} cannot: it orders
 * only by numbers, and only within a group. Any thread may add; reading starts when all have ended.
 */
public final class SortedBytes {
  private static final int BLOCK_WORDS = 1 << 11;

  /** What an array costs besides its bytes. */
  private static final int OVERHEAD = 32;

  private final TempFolder temp;
  private final long limit;
  private final long runBytes;
  private final List<List<RecordBlock>> runs = new ArrayList<>();
  private @Nullable SpillFile file;
  private List<byte[]> held = new ArrayList<>();
  private long heldBytes;

  /** Nothing after this can be among the first {@code limit}. */
  private volatile byte @Nullable [] floor;

  /** It gives back only the first {@code limit}, and sorts {@code runBytes} at a time. */
  public SortedBytes(TempFolder temp, long limit, long runBytes) {
    this.temp = temp;
    this.limit = limit;
    this.runBytes = runBytes;
  }

  /** False if no string that starts so can make the limit. */
  public boolean admits(byte[] start, int length) {
    byte[] last = floor;
    return last == null || Arrays.compareUnsigned(start, 0, length, last, 0, last.length) < 0;
  }

  public void add(byte[] item) {
    List<byte[]> run;
    synchronized (this) {
      held.add(item);
      heldBytes += item.length + OVERHEAD;
      if (heldBytes < runBytes) {
        return;
      }
      run = held;
      held = new ArrayList<>();
      heldBytes = 0;
    }
    run.sort(Arrays::compareUnsigned);
    spill(run.subList(0, (int) Math.min(limit, run.size())));
  }

  private synchronized void spill(List<byte[]> run) {
    byte[] last = run.get(run.size() - 1);
    if (run.size() == limit && admits(last, last.length)) {
      floor = last;
    }
    file = file == null ? temp.newFile() : file;
    List<RecordBlock> blocks = new ArrayList<>();
    long[] words = {};
    int used = 0;
    for (byte[] item : run) {
      int size = RecordWriter.wordsOfText(item.length);
      if (used + size > words.length) {
        if (used > 0) {
          blocks.add(file.append(words, 0, used));
        }
        words = new long[Math.max(BLOCK_WORDS, size)];
        used = 0;
      }
      words[used] = item.length;
      Bytes.pack(item, 0, item.length, words, used + 1);
      used += size;
    }
    blocks.add(file.append(words, 0, used));
    runs.add(blocks);
  }

  /** One sorted run, read a block at a time. */
  private static final class Run {
    final Iterator<RecordBlock> blocks;
    Iterator<byte[]> items;
    byte[] head = {};

    Run(List<byte[]> items, List<RecordBlock> blocks) {
      this.items = items.iterator();
      this.blocks = blocks.iterator();
    }

    void advanceIn(PriorityQueue<Run> queue) {
      if (!items.hasNext() && blocks.hasNext()) {
        items = unpack(blocks.next()).iterator();
      }
      if (items.hasNext()) {
        head = items.next();
        queue.add(this);
      }
    }

    private static List<byte[]> unpack(RecordBlock block) {
      long[] words = new long[block.length()];
      block.copyTo(words, 0);
      List<byte[]> items = new ArrayList<>();
      for (int at = 0; at < words.length; at += RecordWriter.wordsOfText((int) words[at])) {
        items.add(Bytes.unpack(words, at + 1, (int) words[at]));
      }
      return items;
    }
  }

  public synchronized Iterator<byte[]> iterator() {
    held.sort(Arrays::compareUnsigned);
    PriorityQueue<Run> queue =
        new PriorityQueue<>((one, other) -> Arrays.compareUnsigned(one.head, other.head));
    new Run(held, List.of()).advanceIn(queue);
    runs.forEach(blocks -> new Run(List.of(), blocks).advanceIn(queue));
    return new Iterator<>() {
      private long given;

      @Override
      public boolean hasNext() {
        return given < limit && !queue.isEmpty();
      }

      @Override
      public byte[] next() {
        Run run = queue.remove();
        byte[] item = run.head;
        run.advanceIn(queue);
        given++;
        return item;
      }
    };
  }
}
