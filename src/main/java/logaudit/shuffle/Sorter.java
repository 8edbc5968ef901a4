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
  private final int blockBytes;
  private final TempFolder temp;
  private final Load load;
  private @Nullable RecordWriter runWriter;

  public Sorter(Budget budget, TempFolder temp) {
    this.blockBytes = budget.blockBytes();
    this.temp = temp;
    load = new Load(budget);
  }

  /** For a caller that knows how large the next partition is. */
  void expect(long bytes) {
    load.expect(bytes / Long.BYTES);
  }

  public void sort(Iterator<RecordBlock> blocks, Stage.Worker<?> worker) {
    sort(blocks, worker.sieve(), worker::read);
  }

  void sort(
      Iterator<RecordBlock> blocks, @Nullable Predicate<Cursor> sieve, Consumer<Cursor> reader) {
    Cursor records = load.fill(blocks, sieve);
    if (!blocks.hasNext()) {
      reader.accept(records);
      return;
    }
    try (SpillFile file = temp.newFile()) {
      Merged runs = new Merged();
      runs.add(spill(records, file));
      while (blocks.hasNext()) {
        runs.add(spill(load.fill(blocks, sieve), file));
      }
      reader.accept(new Cursor(runs));
    }
  }

  private Run spill(Cursor records, SpillFile file) {
    List<RecordBlock> blocks = new ArrayList<>();
    // The records of one partition all go to one block, so their order is kept.
    RecordWriter.Sink sink =
        (partition, words, from, length) -> blocks.add(file.append(words, from, length));
    RecordWriter writer =
        runWriter == null ? new RecordWriter(sink, blockBytes, 1) : runWriter.reusedFor(sink);
    runWriter = writer;
    load.orderKeys();
    while (records.next()) {
      writer.keyOf(records);
      writer.copy(records, records.subkey(), records.time());
    }
    writer.flush();
    return new Run(blocks.iterator());
  }

  private static final class Run implements Comparable<Run> {
    private final Iterator<RecordBlock> blocks;
    private long[] words = {};
    private int key;
    private int start;
    private int next;
    private int length;

    Run(Iterator<RecordBlock> blocks) {
      this.blocks = blocks;
    }

    boolean advance() {
      do {
        if (next == length && !nextBlock()) {
          return false;
        }
        start = next;
        next += Entry.length(words[start]);
      } while (words[start] < 0);
      key = start - Entry.link(words[start]);
      return true;
    }

    private boolean nextBlock() {
      if (!blocks.hasNext()) {
        return false;
      }
      RecordBlock block = blocks.next();
      next = 0;
      length = block.length();
      if (length > words.length) {
        words = new long[length];
      }
      block.copyTo(words, 0);
      return true;
    }

    @Override
    public int compareTo(Run other) {
      int byKey = Long.compare(words[key + 1], other.words[other.key + 1]);
      return byKey != 0 ? byKey : Entry.compare(words, start, other.words, other.start);
    }
  }

  private static final class Merged implements Cursor.Source {
    private final PriorityQueue<Run> runs = new PriorityQueue<>();
    private @Nullable Run current;
    private long @Nullable [] lastKey;

    void add(Run run) {
      if (run.advance()) {
        runs.add(run);
      }
    }

    @Override
    public boolean advance(Cursor cursor) {
      Run run = current;
      if (run == null || !run.advance()) {
        run = runs.poll();
      } else if (!runs.isEmpty() && runs.element().compareTo(run) < 0) {
        runs.add(run);
        run = runs.poll();
      }
      current = run;
      if (run == null) {
        return false;
      }
      cursor.words = run.words;
      cursor.movedTo(run.start, run.words[run.start]);
      cursor.startsKey = lastKey == null || !Entry.sameKey(lastKey, 0, run.words, run.key);
      if (cursor.startsKey) {
        lastKey =
            Arrays.copyOfRange(run.words, run.key, run.key + Entry.length(run.words[run.key]));
      }
      return true;
    }
  }
}
