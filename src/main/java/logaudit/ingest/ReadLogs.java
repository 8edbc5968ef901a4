package logaudit.ingest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.dedup.Batch;
import logaudit.dedup.Clocks;
import logaudit.dedup.FileProfile;
import logaudit.dedup.Lane;
import logaudit.dedup.Lanes;
import logaudit.dedup.LayerEvidence;
import logaudit.dedup.Overlaps;
import logaudit.dedup.Position;
import logaudit.log.line.LogSource;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;

/** The logs once they are read and partitioned, and their clocks, overlaps and layers learnt. */
public final class ReadLogs {
  private static final int MAX_NOTES = 20;

  public final Survey survey;
  private final Runner runner;
  private final Settings settings;
  private final Sources sources;
  private final List<SourceStats> stats = new ArrayList<>();
  private Runner.Records records;
  private Layout layout;
  private Clocks clocks = Clocks.AS_READ;

  public ReadLogs(Runner runner, List<LogSource> logs, Intake.Plan plan) {
    this.runner = runner;
    settings = plan.settings();
    Runner.Output<Survey> read = runner.read(new LogFeed(logs, 0, true, plan));
    survey = read.summary();
    records = read.records();
    sources = new Sources(logs, survey, stats);
    layout = new Layout(sources, Lanes.of(sources.profiles, Overlaps.NONE), Overlaps.NONE);
    if (stats.stream().allMatch(file -> file.readable == 0)) {
      throw new UserError(
          Stream.concat(
                  Stream.of("no readable line in " + Words.list(sources.names(), 3) + "."),
                  Stream.concat(notes().stream().limit(1), Stream.of("Name an access log.")))
              .collect(Collectors.joining(" ")));
    }
    if (settings.merging().enabled()) {
      learn();
    }
  }

  private void learn() {
    if (stats.stream().anyMatch(file -> file.hasZones)
        && stats.stream().anyMatch(file -> !file.zoneless.isEmpty())) {
      clocks = runner.run(records, Learning.clocks(layout)).summary().conclude();
      if (clocks.shiftsAny()) {
        rewrite(Learning.shift(layout, clocks));
      }
    }
    if (filesShareTime()) {
      Overlaps overlaps =
          runner.run(records, Learning.overlaps(layout)).summary().conclude(sources.profiles);
      layout = new Layout(sources, Lanes.of(sources.profiles, overlaps), overlaps);
    }
    Lanes lanes = layout.lanes();
    if (IntStream.range(0, stats.size())
            .filter(file -> stats.get(file).hasIds)
            .map(lanes::logOf)
            .distinct()
            .count()
        > 1) {
      rewrite(RequestIdJoin.byId(layout));
      rewrite(RequestIdJoin.byTarget(layout));
    }
    LayerEvidence evidence =
        runner.run(records, Learning.sample(lanes, survey), Learning.layers(layout)).summary();
    layout = new Layout(sources, evidence.conclude(lanes), layout.overlaps());
  }

  private void rewrite(Stage<NoSummary> stage) {
    Runner.Records rewritten = runner.run(records, stage).records();
    records.discard();
    records = rewritten;
  }

  /** Files that only meet at a rotation cannot hold the same lines. */
  private boolean filesShareTime() {
    SourceStats latest = null;
    List<SourceStats> byStart = new ArrayList<>(stats);
    byStart.removeIf(file -> file.shapes.isEmpty());
    byStart.sort(Comparator.comparingLong(file -> file.first));
    for (SourceStats file : byStart) {
      if (latest != null && (file.first < latest.last || file.first == latest.first)) {
        return true;
      }
      latest = latest == null || file.last > latest.last ? file : latest;
    }
    return false;
  }

  public Runner.Records records() {
    return records;
  }

  public Layout layout() {
    return layout;
  }

  /** The logged seconds within the user's range. */
  public Coverage coverage() {
    Coverage inRange = new Coverage();
    LongConsumer add =
        time -> {
          if (settings.range().contains(time)) {
            inRange.add(time);
          }
        };
    survey.coverage.forEach(add);
    for (int file = 0; file < stats.size(); file++) {
      int log = layout.lanes().logOf(file);
      stats.get(file).zoneless.forEach(time -> add.accept(time + clocks.shift(log, time)));
    }
    return inRange;
  }

  public InputSummary summary(long duplicates, boolean crowded) {
    List<String> notes = notes();
    if (crowded) {
      notes.add(
          "One user agent logged over "
              + Words.count(Batch.CAPACITY / 2, "line")
              + " for one URL within two minutes. Copies that lie further apart in the files than"
              + " that were not merged.");
    }
    return new InputSummary(
        sources.profiles.stream()
            .filter(file -> file.readable() > 0)
            .map(FileProfile::format)
            .distinct()
            .sorted()
            .toList(),
        survey
            .rejects
            .inRange(sources)
            .report(at -> Position.cite(sources.names(), sources.locate(at))),
        survey.internal,
        duplicates,
        layout.lanes().all().stream()
            .filter(lane -> lane.role().inner())
            .limit(MAX_NOTES)
            .map(Lane::describe)
            .distinct()
            .toList(),
        notes,
        assumptions(),
        List.of());
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    stats.forEach(file -> notes.addAll(Objects.requireNonNull(file.summary).notes()));
    if (notes.size() > MAX_NOTES) {
      int more = notes.size() - MAX_NOTES;
      notes.subList(MAX_NOTES, notes.size()).clear();
      notes.add(Words.count(more, "more note") + " on files are left out.");
    }
    return notes;
  }

  private List<String> assumptions() {
    Map<String, List<String>> filesByReading = new TreeMap<>();
    for (int file = 0; file < stats.size(); file++) {
      if (!stats.get(file).zoneless.isEmpty()) {
        NavigableSet<Long> shifts = clocks.shifts(layout.lanes().logOf(file));
        String reading =
            "were read in "
                + Words.zone(settings.zone())
                + (shifts.stream().allMatch(shift -> shift == 0)
                    ? " (--zone)."
                    : ", then moved by "
                        + Words.list(
                            shifts.stream().map(by -> by / 60_000 + " minutes").toList(), 3)
                        + " to fit their copies in other logs.");
        filesByReading
            .computeIfAbsent(reading, unused -> new ArrayList<>())
            .add(sources.profiles.get(file).name());
      }
    }
    List<String> assumptions = new ArrayList<>();
    filesByReading.forEach(
        (reading, files) ->
            assumptions.add("Times in " + Words.list(files, 3) + " name no zone, and " + reading));
    if (!settings.merging().enabled()) {
      assumptions.add("Each line is counted as a request (--no-dedup).");
    }
    return assumptions;
  }
}
