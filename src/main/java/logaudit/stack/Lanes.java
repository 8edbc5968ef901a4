package logaudit.stack;

import static logaudit.stack.Thresholds.ENOUGH;
import static logaudit.stack.Thresholds.MOST;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import logaudit.base.TimeRange;
import logaudit.dedup.Batch;
import logaudit.dedup.Lane;
import logaudit.dedup.LaneRole;
import logaudit.dedup.Overlaps;

/** Every lane of the input, outermost first. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class Lanes implements Serializable {
  private final int[] logOfFile;
  private final Map<Integer, Log> logs;
  private final List<Lane> ranked;
  private final boolean independent;
  private final Lane[][] byLogAndShape;
  private final BitSet mostlyForwarded = new BitSet();

  /** Each log's busiest lane. */
  private final Map<Integer, Lane> mainLanes = new TreeMap<>();

  private Lanes(int[] logOfFile, Map<Integer, Log> logs, List<Lane> ranked, boolean independent) {
    this.logOfFile = logOfFile;
    this.logs = logs;
    this.ranked = ranked;
    this.independent = independent;
    byLogAndShape = new Lane[logOfFile.length][];
    logs.forEach((id, log) -> mostlyForwarded.set(id, log.isMostlyForwarded()));
    for (Lane lane : ranked) {
      if (byLogAndShape[lane.log()] == null) {
        byLogAndShape[lane.log()] = new Lane[Lane.SHAPES];
      }
      byLogAndShape[lane.log()][lane.shape()] = lane;
      mainLanes.merge(lane.log(), lane, (one, next) -> next.lines() > one.lines() ? next : one);
    }
  }

  /** The lanes before anything is learnt. A log is known by the index of its first file. */
  public static Lanes of(List<FileProfile> files, Overlaps overlaps, Merging merging) {
    Rotations rotations = new Rotations(files, overlaps, merging);
    Map<Integer, Log> logs = new HashMap<>();
    Map<Integer, Integer> places = new HashMap<>();
    List<Lane> lanes = new ArrayList<>();
    for (Log log : rotations.logs().stream().sorted(Log.OUTERMOST_FIRST).toList()) {
      logs.put(log.id(), log);
      places.put(log.id(), places.size());
      FileProfile all = log.whole();
      all.shapes()
          .forEach(
              (shape, lines) ->
                  lanes.add(
                      new Lane(
                          0,
                          log.id(),
                          all.name(),
                          all.tier(),
                          shape,
                          lines,
                          log.declaredInner(),
                          LaneRole.OUTER)));
    }
    return new Lanes(rotations.logOfFile(), logs, rank(lanes, places), merging.independent());
  }

  private static List<Lane> rank(List<Lane> lanes, Map<Integer, Integer> placesOfLogs) {
    Map<Long, Long> linesByWriter = new HashMap<>();
    lanes.forEach(lane -> linesByWriter.merge(lane.writer(), lane.lines(), Long::sum));
    lanes.sort(
        Comparator.comparingInt(Lane::depth)
            .thenComparingInt(lane -> placesOfLogs.getOrDefault(lane.log(), 0))
            .thenComparing(Lane::isHttp10)
            .thenComparingLong(lane -> -linesByWriter.getOrDefault(lane.writer(), 0L))
            .thenComparingLong(Lane::writer)
            .thenComparingInt(lane -> -lane.protocol().ordinal()));
    List<Lane> ranked = new ArrayList<>();
    for (Lane lane : lanes) {
      ranked.add(lane.with(ranked.size(), lane.role()));
    }
    return ranked;
  }

  /** The roles are by rank. */
  Lanes withRoles(List<LaneRole> roles) {
    List<Lane> learnt =
        ranked.stream().map(lane -> lane.with(lane.rank(), roles.get(lane.rank()))).toList();
    return new Lanes(logOfFile, logs, learnt, independent);
  }

  /** The same lanes, once their logs' times have been shifted. */
  public Lanes movedBy(Clocks clocks) {
    Map<Integer, Log> moved = new HashMap<>();
    logs.forEach(
        (id, log) -> moved.put(id, log.movedBy(clocks.shift(id, log.span().from(), true))));
    return new Lanes(logOfFile, moved, ranked, independent);
  }

  Log log(int id) {
    return Objects.requireNonNull(logs.get(id));
  }

  Lane mainLane(int log) {
    return Objects.requireNonNull(mainLanes.get(log));
  }

  /** Whether it has the same signs of a proxy as its log's busiest lane. */
  boolean isMain(Lane lane) {
    return mainLane(lane.log()).pool() == lane.pool();
  }

  boolean areIndependent() {
    return independent;
  }

  /** The lanes to which the lane stands in this way. */
  List<Lane> lanesInFrontOf(Lane lane, Lane.Standing standing) {
    return ranked.stream()
        .filter(outer -> lane.standingTo(outer) == standing)
        .filter(outer -> !independent || outer.log() == lane.log())
        .toList();
  }

  /** Whether its peers are in front of it for a better reason than a tie that had to be broken. */
  boolean isPlainlyInside(Lane lane) {
    Log inner = log(lane.log());
    return inFrontOf(lane, Lane.Standing.PEER).stream()
        .map(peer -> log(peer.log()))
        .anyMatch(
            outer ->
                (outer.speaksSeveralProtocols() && !inner.speaksSeveralProtocols())
                    || outer.lines() * outer.shareDuring(inner.span()) >= inner.lines() + ENOUGH);
  }

  /** The main lanes of the other logs to which the lane stands in this way. */
  List<Lane> inFrontOf(Lane lane, Lane.Standing standing) {
    return mainLanes.values().stream()
        .filter(
            main -> !independent && main.log() != lane.log() && lane.standingTo(main) == standing)
        .toList();
  }

  /** The other logs that the lane could copy: those that it shows signs of, or else its peers. */
  List<Lane> inFrontOf(Lane lane) {
    List<Lane> proxies = inFrontOf(lane, Lane.Standing.BEHIND);
    return proxies.isEmpty() ? inFrontOf(lane, Lane.Standing.PEER) : proxies;
  }

  /** The time in which those logs were written. */
  TimeRange timeInFrontOf(Lane lane) {
    return inFrontOf(lane).stream()
        .map(outer -> log(outer.log()).span())
        .reduce(Log::hull)
        .map(span -> span.widen(Duration.ofMillis(Batch.NEAR)))
        .orElse(LaneRole.NEVER);
  }

  /** Whether its own log holds a layer in front of it. A few stray lines are none. */
  boolean isBehindOwnLog(Lane lane) {
    long inFront =
        lanesInFrontOf(lane, Lane.Standing.BEHIND).stream()
            .filter(outer -> outer.log() == lane.log())
            .mapToLong(Lane::lines)
            .sum();
    return inFront >= MOST * lane.lines();
  }

  /** When the lane's lines can be copies, of its own log or of another. */
  TimeRange timeOfCopies(Lane lane) {
    return isBehindOwnLog(lane) ? TimeRange.ALL : timeInFrontOf(lane);
  }

  /** A file's lanes, for reading only. */
  public Lane[] byShape(int file) {
    return byLogAndShape[logOfFile[file]];
  }

  public Lane lane(int file, int shape) {
    return byShape(file)[shape];
  }

  /**
   * Whether the lane's peers are proxies that nobody named. A header that only a few of a log's
   * lines have was more likely made up by their clients.
   */
  public boolean isBehindUnnamedProxy(Lane lane) {
    return lane.isForwarded() && mostlyForwarded.get(lane.log());
  }

  public int logCount() {
    return logs.size();
  }

  public int logOf(int file) {
    return logOfFile[file];
  }

  public List<Lane> all() {
    return ranked;
  }
}
