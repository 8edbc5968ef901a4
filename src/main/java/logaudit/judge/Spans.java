package logaudit.judge;

import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;

/** Stretches of time, opened and closed in time order. */
final class Spans implements Serializable {
  private static final long serialVersionUID = 1;

  /** Past this, the last stretch grows instead, which errs towards doubt. */
  private static final int MOST = 2_000;

  private final TreeMap<Long, Long> endByStart = new TreeMap<>();

  /** Starts a stretch, or gives the one that holds {@code from} a new end. */
  void open(long from, long to) {
    boolean grow = contains(from) || endByStart.size() == MOST;
    endByStart.put(grow ? endByStart.lastKey() : from, to);
  }

  void close(long time) {
    if (contains(time)) {
      endByStart.put(endByStart.lastKey(), time);
    }
  }

  boolean contains(long time) {
    Map.Entry<Long, Long> span = endByStart.isEmpty() ? null : endByStart.floorEntry(time);
    return span != null && time < span.getValue();
  }
}
