package logaudit.log.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logaudit.log.field.FormatRow;
import logaudit.log.field.FormatTable;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadOptions;
import logaudit.log.field.ReadSettings;
import logaudit.log.field.ValueKind;
import logaudit.log.format.CombinedFormat;
import logaudit.log.format.HaproxyFormat;
import logaudit.log.format.Head;
import logaudit.log.format.JsonLinesFormat;
import logaudit.log.format.KeyedFormat;
import logaudit.log.format.LineFormat;
import logaudit.log.format.PairsFormat;
import logaudit.log.format.PatternFormat;
import logaudit.log.line.Extra;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Finds the layouts of single lines: the known ones and the inferred ones compete on a sample. */
final class LineSearch {
  private static final int MAX_LAYOUTS = 4;

  /** A vendor's format says more than its values can, such as the tier and a field's unit. */
  private static final int KNOWN_FORMAT_POINTS = 8;

  /** A candidate with its points for each line of the sample; 0 where it cannot read it. */
  private static final class Scored {
    final Candidate candidate;
    final int[] points;

    Scored(Candidate candidate, int[] points) {
      this.candidate = candidate;
      this.points = points;
    }

    long linesRead() {
      return Arrays.stream(points).filter(each -> each > 0).count();
    }
  }

  private final Head sample;
  private final ReadOptions options;
  private final List<Scored> scored = new ArrayList<>();

  private LineSearch(Head sample, ReadOptions options) {
    this.sample = sample;
    this.options = options;
  }

  /**
   * The best reading first, if there is any. The others serve a message about what came nearest.
   */
  static List<Candidate> candidates(Head sample, ReadOptions options) {
    LineSearch search = new LineSearch(sample, options);
    search.collect();
    List<Candidate> found = new ArrayList<>();
    List<Scored> best = search.bestMix();
    if (best.isEmpty()) {
      search.scored.forEach(each -> found.add(each.candidate));
    } else {
      List<LineFormat> layouts =
          best.stream().map(each -> (LineFormat) each.candidate.format()).toList();
      found.add(
          new Candidate(
              new MixedFormat(layouts, options.settings()), best.get(0).candidate.readings()));
    }
    return found;
  }

  private void collect() {
    ReadSettings settings = options.settings();
    List<Slice> lines = sample.lines();
    CombinedFormat combined = CombinedFormat.of(lines, options);
    add(new Candidate(combined), combined != CombinedFormat.COMBINED);
    for (KeyedFormat format :
        Arrays.<@Nullable KeyedFormat>asList(
            JsonLinesFormat.of(lines, settings), HaproxyFormat.of(lines, settings))) {
      if (format != null
          && add(
                  format instanceof HaproxyFormat
                      ? new Candidate(format)
                      : KeyCheck.corrected(format, sample, options),
                  format.vocabulary().isKnownFormat())
              == lines.size()) {
        return;
      }
    }
    for (FormatRow row : FormatTable.patterns(settings)) {
      PatternFormat format = PatternFormat.ofRow(row, settings);
      if (KeyCheck.fits(format, sample, options)
          && add(new Candidate(format), true) == lines.size()) {
        return;
      }
    }
    for (PairsFormat format : PairsFormat.of(lines, settings)) {
      add(KeyCheck.corrected(format, sample, options), false);
    }
    PatternInference.of(lines, settings).forEach(candidate -> add(candidate, false));
  }

  /** Returns how many lines it reads. */
  private long add(Candidate candidate, boolean known) {
    LineBuilder builder = new LineBuilder(options);
    IntStream.Builder points = IntStream.builder();
    Trial.run(
        candidate.format(),
        sample,
        builder,
        outcome ->
            points.add(
                outcome == ParseOutcome.READ
                    ? points(builder.line) + (known ? KNOWN_FORMAT_POINTS : 0)
                    : 0));
    Scored entry = new Scored(candidate, points.build().toArray());
    scored.add(entry);
    return entry.linesRead();
  }

  /** How much a reading makes of a line, in values that look like what they are taken for. */
  private int points(LogLine line) {
    ValueKind host = ValueKind.of(line.host.toString());
    int points = ValueKind.of(line.agent.toString()) == ValueKind.AGENT ? 10 : 4;
    boolean proxy =
        line.clientUnknown || options.settings().cdns().contains(line.clientHigh, line.clientLow);
    points +=
        !proxy && line.clientName.isEmpty()
            ? 3
            : line.clientHigh != 0 || line.clientLow != 0 ? 1 : 0;
    points += host == ValueKind.HOST ? 1 : host == ValueKind.ABSENT ? 0 : -1;
    for (boolean found :
        new boolean[] {
          line.status > 0,
          line.duration >= 0,
          !line.method.isEmpty(),
          !line.requestId.isEmpty(),
          line.forwardedLow != 0,
          line.target.toString().contains("?"),
          ValueKind.of(line.extra(Extra.REFERER).toString()) == ValueKind.URL
        }) {
      points += found ? 1 : 0;
    }
    return points;
  }

  /**
   * A main layout, then others for the lines that it leaves. Of equals, the one tried first wins.
   */
  private List<Scored> bestMix() {
    long mostRead = scored.stream().mapToLong(Scored::linesRead).max().orElse(0);
    List<Scored> best = List.of();
    for (Scored main : scored) {
      if (main.linesRead() == 0 || 3 * main.linesRead() < mostRead) {
        continue;
      }
      List<Scored> mix = List.of(main);
      for (int layouts = 1; layouts < MAX_LAYOUTS; layouts++) {
        mix = withBestAddition(mix);
      }
      best =
          total(mix) > total(best) || (total(mix) == total(best) && mix.size() < best.size())
              ? mix
              : best;
    }
    return best;
  }

  private List<Scored> withBestAddition(List<Scored> mix) {
    List<Scored> best = mix;
    for (Scored other : scored) {
      // Merging takes the tier from the file, so its lines must share one.
      boolean mayJoin =
          other.candidate.readings().isEmpty()
              && other.candidate.format().about().tier()
                  == mix.get(0).candidate.format().about().tier();
      List<Scored> longer = Stream.concat(mix.stream(), Stream.of(other)).toList();
      best = mayJoin && total(longer) > total(best) ? longer : best;
    }
    return best;
  }

  private int total(List<Scored> mix) {
    int total = 0;
    for (int line = 0; line < sample.lines().size(); line++) {
      int points = 0;
      for (int layout = 0; layout < mix.size() && points == 0; layout++) {
        points = mix.get(layout).points[line];
      }
      total += points;
    }
    return total;
  }
}
