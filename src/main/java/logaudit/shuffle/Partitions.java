package logaudit.shuffle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One pass's records: in memory while the budget lasts, then in spill files. */
final class Partitions implements Runner.Records {
  private final List<List<RecordBlock>> blocks = new ArrayList<>();
  private final List<SpillFile> files = new ArrayList<>();
  private final AtomicLong unspent;
  private final TempFolder temp;
  private long held;

  /** {@code unspent} is the memory that all the run's records still may take. */
  Partitions(AtomicLong unspent, TempFolder temp) {
    this.unspent = unspent;
    this.temp = temp;
    for (int partition = 0; partition < Cursor.PARTITIONS; partition++) {
      blocks.add(new ArrayList<>());
    }
  }

  /** For one thread. Each has a file of its own, so that they do not queue for one. */
  RecordWriter.Sink sink() {
    return new RecordWriter.Sink() {
      private @Nullable SpillFile file;

      @Override
      public void block(int partition, byte[] bytes, int length) {
        if (unspent.get() >= length) {
          unspent.addAndGet(-length);
          add(partition, RecordBlock.of(Arrays.copyOf(bytes, length)), length);
          return;
        }
        if (file == null) {
          file = newFile();
        }
        add(partition, file.append(bytes, length), 0);
      }
    };
  }

  private synchronized SpillFile newFile() {
    SpillFile file = temp.newFile();
    files.add(file);
    return file;
  }

  private synchronized void add(int partition, RecordBlock block, int inMemory) {
    blocks.get(partition).add(block);
    held += inMemory;
  }

  synchronized List<RecordBlock> blocks(int partition) {
    return blocks.get(partition);
  }

  long size(int partition) {
    long size = 0;
    for (RecordBlock block : blocks(partition)) {
      size += block.length();
    }
    return size;
  }

  @Override
  public synchronized void discard() {
    blocks.forEach(List::clear);
    files.forEach(SpillFile::close);
    files.clear();
    unspent.addAndGet(held);
    held = 0;
  }

  @Override
  public synchronized boolean isEmpty() {
    return blocks.stream().allMatch(List::isEmpty);
  }
}
