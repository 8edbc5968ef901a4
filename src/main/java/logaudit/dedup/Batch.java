package logaudit.dedup;

import java.util.Arrays;
import java.util.List;

/** Lines with one user agent and one target, in time order, with no long silence between them. */
public final class Batch {
  /** No rule looks further than this, in milliseconds, so a longer silence ends a batch. */
  public static final long REACH = 60_000;

  /** Most copies lie this close, so they choose their partners first. */
  public static final long NEAR = 2_999;

  /** Stamps are in whole seconds, so two lines of one moment can lie this far apart. */
  public static final long AT_ONCE = 1_000;

  /** Bounds the memory that one hot URL takes. */
  public static final int CAPACITY = 1 << 17;

  private final int capacity;
  Line[] lines = new Line[0];
  int size;

  public Batch(int capacity) {
    this.capacity = capacity;
  }

  /** A full batch of these lines. */
  public static Batch sorted(List<Line> lines) {
    Batch batch = new Batch(lines.size());
    batch.lines = lines.toArray(batch.lines);
    batch.size = lines.size();
    Arrays.sort(
        batch.lines,
        (one, other) ->
            one.start != other.start
                ? Long.compare(one.start, other.start)
                : Long.compare(one.position, other.position));
    return batch;
  }

  /** Adds a line for the caller to fill. */
  public Line append() {
    if (size == lines.length) {
      lines = Arrays.copyOf(lines, Math.min(capacity, Math.max(16, 2 * size)));
      for (int at = size; at < lines.length; at++) {
        lines[at] = new Line();
      }
    }
    return lines[size++];
  }

  public int size() {
    return size;
  }

  public Line get(int index) {
    return lines[index];
  }

  public boolean isFull() {
    return size == capacity;
  }

  public void clear() {
    size = 0;
  }

  /** Keeps, in order, the lines that are not done. */
  public void dropDone() {
    int kept = 0;
    for (int at = 0; at < size; at++) {
      Line line = lines[at];
      if (!line.done) {
        lines[at] = lines[kept];
        lines[kept++] = line;
      }
    }
    size = kept;
  }
}
