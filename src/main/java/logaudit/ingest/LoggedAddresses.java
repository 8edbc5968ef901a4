package logaudit.ingest;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import logaudit.base.Hashes;
import logaudit.base.Times;
import logaudit.dedup.Line;
import logaudit.stack.Lanes;

/** What the addresses in each log stand for, day by day. */
public final class LoggedAddresses implements Serializable {
  /** Only the days on which some address is not its caller's. */
  private final Map<Long, DayAddresses.Verdicts> byLogAndDay = new HashMap<>();

  /** The server sees IPv4 clients within 64:ff9b::/96, from which they were taken out. */
  public final boolean hasNat64;

  /** It takes the files' samples, which would fill the memory that later passes need. */
  LoggedAddresses(List<SourceStats> files, Lanes lanes) {
    hasNat64 = files.stream().anyMatch(file -> file.hasNat64);
    IntStream.range(0, files.size())
        .boxed()
        .collect(
            Collectors.groupingBy(
                lanes::logOf, Collectors.mapping(files::get, Collectors.toList())))
        .forEach(this::conclude);
  }

  private void conclude(int log, List<SourceStats> files) {
    Map<Long, DayAddresses> days = new HashMap<>();
    for (SourceStats file : files) {
      file.addresses.forEach(
          (day, sample) -> days.computeIfAbsent(day, unused -> new DayAddresses()).merge(sample));
      file.addresses.clear();
    }
    days.forEach(
        (day, sample) -> {
          DayAddresses.Verdicts verdicts = sample.conclude();
          if (verdicts.masked() || !verdicts.balancers().isEmpty()) {
            byLogAndDay.put(Hashes.of(log, day), verdicts);
          }
        });
  }

  public DayAddresses.Meaning of(Line line) {
    if (byLogAndDay.isEmpty()) {
      return DayAddresses.Meaning.CALLER;
    }
    long key = Hashes.of(line.lane.log(), Math.floorDiv(line.stamp, Times.DAY));
    return byLogAndDay
        .getOrDefault(key, DayAddresses.Verdicts.CALLERS)
        .of(line.clientHigh, line.clientLow, line.client);
  }
}
