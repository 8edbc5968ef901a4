package logaudit.dedup;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import logaudit.log.line.LogLine.Protocol;

/** Every lane of the input, outermost first. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class Lanes implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] logOfFile;
  private final List<Lane> ranked;
  private final Lane[][] byLogAndShape;
  private final long[] linesOfLog;
  private final long[] forwardedLines;

  private Lanes(int[] logOfFile, List<Lane> ranked) {
    this.logOfFile = logOfFile;
    this.ranked = ranked;
    byLogAndShape = new Lane[logOfFile.length][];
    linesOfLog = new long[logOfFile.length];
    forwardedLines = new long[logOfFile.length];
    for (Lane lane : ranked) {
      linesOfLog[lane.log()] += lane.lines();
      forwardedLines[lane.log()] += lane.isForwarded() ? lane.lines() : 0;
      if (byLogAndShape[lane.log()] == null) {
        byLogAndShape[lane.log()] = new Lane[Lane.SHAPES];
      }
      byLogAndShape[lane.log()][lane.shape()] = lane;
    }
  }

  /** The lanes before anything is learnt. A log is known by the index of its first file. */
  public static Lanes of(List<FileProfile> files, Overlaps overlaps) {
    UnionFind logs = new UnionFind(files.size());
    Map<String, Integer> firstOfLog = new HashMap<>();
    for (int file = 0; file < files.size(); file++) {
      String log = files.get(file).log() + "\n" + files.get(file).format();
      logs.join(file, Objects.requireNonNullElse(firstOfLog.putIfAbsent(log, file), file));
      logs.join(file, overlaps.original(file));
    }
    int[] logOfFile = logs.smallestMembers();
    Map<List<Integer>, Long> lines = new HashMap<>();
    for (int file = 0; file < files.size(); file++) {
      int log = logOfFile[file];
      files
          .get(file)
          .shapes()
          .forEach((shape, n) -> lines.merge(List.of(log, shape), n, Long::sum));
    }
    List<Lane> lanes = new ArrayList<>();
    lines.forEach(
        (key, count) -> {
          FileProfile first = files.get(key.get(0));
          lanes.add(
              new Lane(
                  0, key.get(0), first.name(), first.tier(), key.get(1), count, Lane.Role.OUTER));
        });
    return new Lanes(logOfFile, rank(lanes));
  }

  private static List<Lane> rank(List<Lane> lanes) {
    Map<Long, Long> linesByWriter = new HashMap<>();
    lanes.forEach(lane -> linesByWriter.merge(lane.writer(), lane.lines(), Long::sum));
    // Cache hits and refusals never reach an inner layer, so the busier writer is the outer one.
    lanes.sort(
        Comparator.comparingInt(Lane::depth)
            .thenComparing(lane -> lane.protocol() == Protocol.HTTP_1_0)
            .thenComparingLong(lane -> -linesByWriter.getOrDefault(lane.writer(), 0L))
            .thenComparingLong(Lane::writer)
            .thenComparingInt(lane -> -lane.protocol().ordinal()));
    List<Lane> ranked = new ArrayList<>();
    for (Lane lane : lanes) {
      ranked.add(lane.with(ranked.size(), lane.role()));
    }
    return ranked;
  }

  Lanes withRoles(Function<Lane, Lane.Role> roles) {
    return new Lanes(
        logOfFile, ranked.stream().map(lane -> lane.with(lane.rank(), roles.apply(lane))).toList());
  }

  public Lane lane(int file, int shape) {
    return byLogAndShape[logOfFile[file]][shape];
  }

  /**
   * Whether the lane's peers are proxies that nobody named. A header that only a few of a log's
   * lines have was more likely made up by their clients.
   */
  public boolean isBehindUnnamedProxy(Lane lane) {
    return lane.isForwarded() && 2 * forwardedLines[lane.log()] > linesOfLog[lane.log()];
  }

  /** Full URLs in a log that mostly names no host come from scanners that look for open proxies. */
  public boolean isProxyProbe(Lane lane) {
    return lane.hasFullUrls() && !lane.role().inner() && 2 * lane.lines() < linesOfLog[lane.log()];
  }

  public int logOf(int file) {
    return logOfFile[file];
  }

  public List<Lane> all() {
    return ranked;
  }
}
