package logaudit.shuffle;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One pass's records: in memory while the budget lasts, then in spill files. */
final class Partitions implements Runner.Records {
  /** Blocks are kept in arrays so large that the collector never copies them. */
  private static final int SLAB_WORDS = 1 << 18;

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
      private long[] slab = {};
      private int used;

      @Override
      public void block(int partition, long[] words, int from, int length) {
        if (used + length <= slab.length || newSlab(length)) {
          System.arraycopy(words, from, slab, used, length);
          add(partition, new RecordBlock.Held(slab, used, length));
          used += length;
          return;
        }
        if (file == null) {
          file = newFile();
        }
        add(partition, file.append(words, from, length));
      }

      private boolean newSlab(int least) {
        int words = Math.max(least, Math.min(SLAB_WORDS, 8 * slab.length));
        if (!take((long) words * Long.BYTES)) {
          return false;
        }
        slab = new long[words];
        used = 0;
        return true;
      }
    };
  }

  private synchronized SpillFile newFile() {
    SpillFile file = temp.newFile();
    files.add(file);
    return file;
  }

  private synchronized boolean take(long bytes) {
    if (unspent.get() < bytes) {
      return false;
    }
    unspent.addAndGet(-bytes);
    held += bytes;
    return true;
  }

  private synchronized void add(int partition, RecordBlock block) {
    blocks.get(partition).add(block);
  }

  synchronized List<RecordBlock> blocks(int partition) {
    return blocks.get(partition);
  }

  long size(int partition) {
    long size = 0;
    for (RecordBlock block : blocks(partition)) {
      size += (long) block.length() * Long.BYTES;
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
