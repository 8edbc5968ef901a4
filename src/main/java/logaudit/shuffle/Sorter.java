package logaudit.shuffle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sorts one partition at a time: in memory if it fits the budget, else by merging sorted runs. */
public final class Sorter {
  private static final int READ_AHEAD = 64;

  private final int budget;
  private final int blockBytes;
  private final TempFolder temp;
  private final RadixSort radix = new RadixSort();
  private byte[] buffer = {};

  /** Keeps the compiler from dropping {@link #readAhead}. */
  int touched;

  public Sorter(Budget budget, TempFolder temp) {
    this.budget = budget.sortBytes();
    this.blockBytes = budget.blockBytes();
    this.temp = temp;
  }

  public void sort(Iterator<RecordBlock> blocks, Stage.Worker<?> worker) {
    sort(blocks, worker.sieve(), worker::read);
  }

  void sort(
      Iterator<RecordBlock> blocks,
      @Nullable Predicate<Cursor> sieve,
      Consumer<SortedRecords> reader) {
    int length = load(blocks, sieve);
    if (!blocks.hasNext()) {
      reader.accept(inMemory(length));
      return;
    }
    try (SpillFile file = temp.newFile()) {
      PriorityQueue<Run> runs = new PriorityQueue<>();
      for (; length > 0; length = load(blocks, sieve)) {
        runs.add(spill(inMemory(length), file));
      }
      reader.accept(new Merged(runs));
    }
  }

  private int load(Iterator<RecordBlock> blocks, @Nullable Predicate<Cursor> sieve) {
    int length = 0;
    while (length < budget && blocks.hasNext()) {
      RecordBlock block = blocks.next();
      int needed = length + block.length();
      if (needed > buffer.length) {
        buffer = Arrays.copyOf(buffer, Math.max(needed, Math.min(2 * needed, budget + blockBytes)));
      }
      block.copyTo(buffer, length);
      length = sieve == null ? needed : sift(length, needed, sieve);
    }
    return length;
  }

  /** Closes up the wanted records of this part of the buffer, and returns where they end. */
  private int sift(int from, int to, Predicate<Cursor> sieve) {
    Cursor record = new Cursor();
    int end = from;
    for (int at = from; at < to; ) {
      int length = Cursor.length(buffer, at);
      record.moveTo(buffer, at);
      if (sieve.test(record)) {
        System.arraycopy(buffer, at, buffer, end, length);
        end += length;
      }
      at += length;
    }
    return end;
  }

  private SortedRecords inMemory(int length) {
    int count = radix.sort(buffer, length);
    return new SortedRecords() {
      private int rank;

      @Override
      public boolean next(Cursor cursor) {
        if (rank == count) {
          return false;
        }
        if (rank % READ_AHEAD == 0) {
          readAhead(rank, Math.min(count, rank + READ_AHEAD));
        }
        cursor.moveTo(buffer, radix.offset(rank++));
        return true;
      }
    };
  }

  /**
   * Sorted records lie all over the buffer. Touching a run of them lets the cache misses overlap.
   */
  private void readAhead(int from, int to) {
    int sum = 0;
    for (int rank = from; rank < to; rank++) {
      int start = radix.offset(rank);
      sum += buffer[start + Cursor.length(buffer, start) - 1];
    }
    touched += sum;
  }

  private Run spill(SortedRecords records, SpillFile file) {
    List<RecordBlock> blocks = new ArrayList<>();
    // The records of one partition all go to one block, so their order is kept.
    RecordWriter writer =
        new RecordWriter(
            (partition, bytes, length) -> blocks.add(file.append(bytes, length)), blockBytes);
    for (Cursor record = new Cursor(); records.next(record); ) {
      writer.copy(record, record.key(), record.time(), record.position());
    }
    writer.flush();
    Run run = new Run(blocks.iterator());
    run.advance();
    return run;
  }

  private static final class Run implements Comparable<Run> {
    private final Iterator<RecordBlock> blocks;
    private byte[] bytes = {};
    private int start;
    private int length;

    Run(Iterator<RecordBlock> blocks) {
      this.blocks = blocks;
    }

    boolean advance() {
      start += length == 0 ? 0 : Cursor.length(bytes, start);
      if (start < length) {
        return true;
      }
      if (!blocks.hasNext()) {
        return false;
      }
      RecordBlock block = blocks.next();
      start = 0;
      length = block.length();
      if (length > bytes.length) {
        bytes = new byte[length];
      }
      block.copyTo(bytes, 0);
      return true;
    }

    @Override
    public int compareTo(Run other) {
      return Cursor.compare(bytes, start, other.bytes, other.start, 0);
    }
  }

  private static final class Merged implements SortedRecords {
    private final PriorityQueue<Run> runs;
    private @Nullable Run current;

    Merged(PriorityQueue<Run> runs) {
      this.runs = runs;
    }

    @Override
    public boolean next(Cursor cursor) {
      Run run = current;
      if (run == null || !run.advance()) {
        run = runs.poll();
      } else if (!runs.isEmpty() && runs.element().compareTo(run) < 0) {
        runs.add(run);
        run = runs.poll();
      }
      current = run;
      if (run != null) {
        cursor.moveTo(run.bytes, run.start);
      }
      return run != null;
    }
  }
}
