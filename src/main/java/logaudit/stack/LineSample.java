package logaudit.stack;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import logaudit.base.Hashes;
import logaudit.base.Mergeable;
import logaudit.dedup.Batch;
import logaudit.dedup.Line;
import logaudit.log.line.LogLine;

/**
 * Some lines, set aside while the logs are read, so that wrong clocks and rewritten URLs can be
 * ruled out without a pass. Lines are chosen in groups, and so come with their copies. The choice
 * depends on nothing but the lines.
 */
public final class LineSample implements Mergeable<LineSample> {
  private static final int MAX_LINES = 8_192;
  private static final long HOUR = 3_600_000;

  /** A group is one user agent's fetches of one URL. */
  private final Groups byUrl = new Groups(MAX_LINES / 4);

  /** A group is one user agent's hour. */
  private final Groups byHour = new Groups(MAX_LINES);

  /** Turns a sampled line's position into the one in its file, and corrects its time. */
  public record View(LongUnaryOperator locate, Lanes lanes, Clocks clocks) {}

  /** Offers a line, with the hashes of its target and its user agent, and that agent's claim. */
  public void add(LogLine line, long position, long url, long agent, int claim) {
    long urlGroup = Hashes.of(agent, url);
    long hourGroup = Hashes.of(agent, Math.floorDiv(line.time, HOUR));
    if (urlGroup <= byUrl.lastGroup || hourGroup <= byHour.lastGroup) {
      if (byUrl.wants(urlGroup, line.time) || byHour.wants(hourGroup, line.time)) {
        long[] kept = SampledLine.of(line, position, url, agent, claim);
        byUrl.add(urlGroup, kept);
        byHour.add(hourGroup, kept);
      }
    }
  }

  @Override
  public void merge(LineSample other) {
    byUrl.merge(other.byUrl);
    byHour.merge(other.byHour);
  }

  /** Gives the lines of each user agent and URL, in time order. */
  void forEachUrl(View view, Consumer<Batch> reader) {
    byUrl.forEach(line -> Hashes.of(line.agentHash, line.url), view, reader);
  }

  /** Gives the lines of each user agent, in time order. */
  public void forEachAgent(View view, Consumer<Batch> reader) {
    byHour.forEach(line -> line.agentHash, view, reader);
  }

  /** The earliest lines of the groups with the lowest hashes. */
  private static final class Groups implements Serializable {
    private final int limit;
    private long[] groups = {};
    private long[][] lines = {};
    private int size;
    private long lastGroup = Long.MAX_VALUE;
    private long lastTime = Long.MAX_VALUE;

    Groups(int limit) {
      this.limit = limit;
    }

    /** No line of the last instant is wanted, since files' names would decide between them. */
    boolean wants(long group, long time) {
      return group < lastGroup || (group == lastGroup && time < lastTime);
    }

    void add(long group, long[] line) {
      if (size == 2 * limit) {
        trim();
      }
      if (wants(group, SampledLine.time(line))) {
        if (size == groups.length) {
          groups = Arrays.copyOf(groups, Math.min(2 * limit, 64 + 8 * size));
          lines = Arrays.copyOf(lines, groups.length);
        }
        groups[size] = group;
        lines[size++] = line;
      }
    }

    void merge(Groups other) {
      if (wants(other.lastGroup, other.lastTime)) {
        lastGroup = other.lastGroup;
        lastTime = other.lastTime;
        dropUnwanted();
      }
      for (int at = 0; at < other.size; at++) {
        add(other.groups[at], other.lines[at]);
      }
    }

    private void trim() {
      if (size >= limit) {
        long[] values = Arrays.copyOf(groups, size);
        lastGroup = smallest(values, size, limit);
        int tied = 0;
        int before = 0;
        for (int at = 0; at < size; at++) {
          before += groups[at] < lastGroup ? 1 : 0;
          if (groups[at] == lastGroup) {
            values[tied++] = SampledLine.time(lines[at]);
          }
        }
        lastTime = smallest(values, tied, limit - before);
        dropUnwanted();
      }
    }

    /** The rank counts from 1. It is found a byte at a time, which costs far less than sorting. */
    private static long smallest(long[] values, int count, int rank) {
      int left = count;
      int wanted = rank;
      for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
        int[] counts = new int[1 << Byte.SIZE];
        for (int at = 0; at < left; at++) {
          counts[byteOf(values[at], shift)]++;
        }
        int chosen = 0;
        while (wanted > counts[chosen]) {
          wanted -= counts[chosen++];
        }
        int kept = 0;
        for (int at = 0; at < left; at++) {
          if (byteOf(values[at], shift) == chosen) {
            values[kept++] = values[at];
          }
        }
        left = kept;
      }
      return values[0];
    }

    private static int byteOf(long value, int shift) {
      return (int) ((value ^ Long.MIN_VALUE) >>> shift) & 0xff;
    }

    private void dropUnwanted() {
      int kept = 0;
      for (int at = 0; at < size; at++) {
        if (wants(groups[at], SampledLine.time(lines[at]))) {
          groups[kept] = groups[at];
          lines[kept++] = lines[at];
        }
      }
      size = kept;
    }

    void forEach(ToLongFunction<Line> key, View view, Consumer<Batch> reader) {
      trim();
      Map<Long, List<Line>> byKey = new TreeMap<>();
      for (int at = 0; at < size; at++) {
        Line line = SampledLine.toLine(lines[at], view);
        byKey.computeIfAbsent(key.applyAsLong(line), unused -> new ArrayList<>()).add(line);
      }
      byKey.values().forEach(same -> reader.accept(Batch.sorted(same)));
    }
  }
}
