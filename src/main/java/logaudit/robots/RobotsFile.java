package logaudit.robots;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logaudit.base.Sha256;
import logaudit.robots.RobotsLine.Field;
import org.jspecify.annotations.Nullable;

/** What one robots.txt says, whoever reads it. Immutable and safe to share between threads. */
public final class RobotsFile implements Serializable {
  /** A crawler must read this much (RFC 9309, section 2.5), and Google reads no more. */
  public static final int SIZE_LIMIT = 500 * 1024;

  /** Google's parser drops the rest of a longer line. */
  public static final int LINE_LIMIT = 16_663;

  /** Most files leave the same few readings open. */
  private static final Map<Set<Interpretation>, List<Set<Interpretation>>> COMBINATIONS =
      new ConcurrentHashMap<>();

  private final byte[] bytes;
  private final transient List<RobotsLine> lines;
  private final transient Set<Field> fields = EnumSet.noneOf(Field.class);
  private final transient List<Set<Interpretation>> otherReadings;

  /** The readings that change its groups or patterns. The others share the main one's. */
  private final transient Set<Interpretation> reshaping;

  private final transient Map<Set<Interpretation>, Groups> groups = new ConcurrentHashMap<>();
  private final transient Map<List<Object>, RuleSet> compiled = new ConcurrentHashMap<>();
  private transient volatile @Nullable Set<Groups> everyReading;

  private RobotsFile(byte[] bytes) {
    this.bytes = bytes;
    lines = LineParser.parse(bytes);
    for (RobotsLine line : lines) {
      fields.add(line.field());
    }
    Set<Interpretation> apply = readingsThatApply();
    otherReadings = COMBINATIONS.computeIfAbsent(apply, RobotsFile::combinations);
    reshaping = EnumSet.copyOf(apply);
    if (lines.stream().noneMatch(line -> line.rule() != null && line.rule().dependsOnEscapes())) {
      reshaping.remove(Interpretation.LITERAL_ESCAPES);
    }
  }

  /** Never fails: crawlers skip what they cannot read. */
  public static RobotsFile parse(byte[] bytes) {
    return new RobotsFile(bytes.clone());
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  public int size() {
    return bytes.length;
  }

  /** In lower-case hex. */
  public String sha256() {
    return Sha256.of(bytes);
  }

  /** Every line, blank ones and those beyond the size limit too. Line n is at n - 1. */
  public List<RobotsLine> lines() {
    return lines;
  }

  public boolean has(Field field) {
    return fields.contains(field);
  }

  public List<String> sitemaps() {
    return lines.stream()
        .filter(line -> line.field() == Field.SITEMAP && !line.value().isEmpty())
        .map(RobotsLine::value)
        .toList();
  }

  /** Under the main reading. */
  public Groups groups() {
    return groups(Set.of());
  }

  /**
   * Each run of User-agent lines with the lines right below it. A Crawl-delay or a preference is
   * meant for the agents above it, even where the next ones share their rules.
   */
  public Groups groupsAsWritten() {
    return groups(Set.of(Interpretation.SPLIT_GROUPS));
  }

  public Groups groups(Set<Interpretation> readings) {
    Set<Interpretation> effective = EnumSet.copyOf(reshaping);
    effective.retainAll(readings);
    return groups.computeIfAbsent(
        effective,
        key ->
            new Groups(
                linesRead(key),
                key,
                source -> compiled.computeIfAbsent(source.key(), unused -> RuleSet.of(source))));
  }

  /** Whether a User-agent line names this token, on any reading. */
  public boolean mayName(String token) {
    for (Groups reading : everyReading()) {
      if (reading.has(token)) {
        return true;
      }
    }
    return false;
  }

  private Set<Groups> everyReading() {
    Set<Groups> all = everyReading;
    if (all == null) {
      all =
          Stream.concat(
                  Stream.of(groups(), groupsAsWritten()), otherReadings.stream().map(this::groups))
              .collect(Collectors.toSet());
      everyReading = all;
    }
    return all;
  }

  /** The readings that could change a verdict under this file, the simplest first. */
  public List<Set<Interpretation>> otherReadings() {
    return otherReadings;
  }

  private List<RobotsLine> linesRead(Set<Interpretation> readings) {
    if (readings.contains(Interpretation.NO_SIZE_LIMIT)) {
      return lines;
    }
    List<RobotsLine> read = new ArrayList<>();
    for (RobotsLine line : lines) {
      int end = Math.min(line.end(), line.start() + LINE_LIMIT);
      if (line.start() >= SIZE_LIMIT
          || (end > SIZE_LIMIT && readings.contains(Interpretation.NO_CUT_LINE))) {
        break;
      }
      end = Math.min(end, SIZE_LIMIT);
      read.add(end == line.end() ? line : LineParser.line(bytes, line.number(), line.start(), end));
    }
    return read;
  }

  private Set<Interpretation> readingsThatApply() {
    Set<Interpretation> apply = EnumSet.of(Interpretation.LITERAL_ESCAPES);
    boolean inRun = false;
    boolean interrupted = false;
    for (RobotsLine line : lines) {
      if (line.misspelt() && (line.isRule() || line.field() == Field.USER_AGENT)) {
        apply.add(Interpretation.STRICT_FIELDS);
      }
      if (line.end() > SIZE_LIMIT || line.end() - line.start() > LINE_LIMIT) {
        apply.add(Interpretation.NO_SIZE_LIMIT);
      }
      if (line.start() < SIZE_LIMIT && line.end() > SIZE_LIMIT) {
        apply.add(Interpretation.NO_CUT_LINE);
      }
      if (line.rule() != null && line.rule().indexAlias().isPresent()) {
        apply.add(Interpretation.NO_INDEX_ALIAS);
      }
      if (line.field() == Field.USER_AGENT) {
        if (inRun && interrupted) {
          apply.add(Interpretation.SPLIT_GROUPS);
        }
        if (!Groups.withoutVersion(line).equals(line.token())) {
          apply.add(Interpretation.VERSIONED_TOKENS);
        }
        inRun = true;
        interrupted = false;
      } else if (line.field() != Field.BLANK && line.field() != Field.JUNK) {
        inRun &= !line.isRule();
        interrupted = true;
      }
    }
    return apply;
  }

  private static List<Set<Interpretation>> combinations(Set<Interpretation> readings) {
    List<Set<Interpretation>> all = new ArrayList<>();
    all.add(Set.of());
    for (Interpretation reading : readings) {
      for (Set<Interpretation> without : List.copyOf(all)) {
        Set<Interpretation> with = EnumSet.of(reading);
        with.addAll(without);
        if (!with.containsAll(List.of(Interpretation.NO_SIZE_LIMIT, Interpretation.NO_CUT_LINE))) {
          all.add(Collections.unmodifiableSet(with));
        }
      }
    }
    all.sort((a, b) -> Integer.compare(a.size(), b.size()));
    return List.copyOf(all.subList(1, all.size()));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RobotsFile file && Arrays.equals(bytes, file.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  private Object readResolve() {
    return new RobotsFile(bytes);
  }
}
