package logaudit.ingest;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import logaudit.base.Mergeable;
import logaudit.dedup.Position;
import logaudit.log.line.Unreadable;
import org.jspecify.annotations.Nullable;

/**
 * Decides which unreadable lines fall in the user's time range. Such a line has no time, so it
 * takes that of the readable line before it, or at the start of a file, of the one after it.
 */
final class RejectLog implements Mergeable<RejectLog> {
  private final boolean wholeLog;
  private final UnreadableLines counted = new UnreadableLines();

  /** By the position of the batch's first line. Only a run with a range needs them. */
  private final TreeMap<Long, Edges> batches = new TreeMap<>();

  private @Nullable Edges current;

  /** How a batch begins and ends, for joining it to its neighbours. */
  private static final class Edges implements Serializable {
    @Nullable UnreadableLines leading;
    boolean anyReadable;
    boolean firstInRange;
    boolean lastInRange;

    void add(boolean inRange) {
      firstInRange = anyReadable ? firstInRange : inRange;
      anyReadable = true;
      lastInRange = inRange;
    }
  }

  RejectLog(boolean wholeLog) {
    this.wholeLog = wholeLog;
  }

  void beginBatch() {
    current = null;
  }

  void readable(long position, boolean inRange) {
    if (!wholeLog) {
      edges(position).add(inRange);
    }
  }

  void unreadable(long position, Unreadable reason) {
    Edges edges = wholeLog ? null : edges(position);
    if (edges == null || edges.lastInRange) {
      counted.add(position, reason);
    } else if (!edges.anyReadable) {
      edges.leading = Objects.requireNonNullElseGet(edges.leading, UnreadableLines::new);
      edges.leading.add(position, reason);
    }
  }

  private Edges edges(long position) {
    if (current == null) {
      current = new Edges();
      batches.put(position, current);
    }
    return current;
  }

  @Override
  public void merge(RejectLog other) {
    counted.merge(other.counted);
    batches.putAll(other.batches);
  }

  UnreadableLines inRange(Sources sources) {
    UnreadableLines all = new UnreadableLines();
    all.merge(counted);
    Map<Integer, Boolean> inRange = new HashMap<>();
    batches.forEach(
        (position, edges) -> {
          if (edges.anyReadable) {
            inRange.putIfAbsent(Position.file(sources.locate(position)), edges.firstInRange);
          }
        });
    batches.forEach(
        (position, edges) -> {
          int file = Position.file(sources.locate(position));
          if (edges.leading != null && inRange.getOrDefault(file, true)) {
            all.merge(edges.leading);
          }
          if (edges.anyReadable) {
            inRange.put(file, edges.lastInRange);
          }
        });
    return all;
  }
}
