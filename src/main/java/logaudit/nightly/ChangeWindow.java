package logaudit.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import logaudit.base.TimeRange;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.judge.Judged;
import logaudit.judge.Pipeline;
import logaudit.judge.Site;
import logaudit.judge.Study;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsVersion;
import logaudit.robots.Rule;
import logaudit.verdict.CrawlerRules;
import logaudit.verdict.Verdict;

/**
 * The time between the last sight of one robots.txt and the first sight of the next, when either
 * may have been live. The old one judges it, less the rules under which that would accuse a request
 * that the new one allows.
 */
final class ChangeWindow {
  private final RobotsArchive.Kept old;
  private final RobotsArchive.Kept next;
  private final Set<Integer> liftedLines = new TreeSet<>();

  private ChangeWindow(RobotsArchive.Kept old, RobotsArchive.Kept next) {
    this.old = old;
    this.next = next;
  }

  /** Those that overlap the range. */
  static List<ChangeWindow> among(List<RobotsArchive.Kept> history, TimeRange range) {
    List<ChangeWindow> all = new ArrayList<>();
    for (int at = 1; at < history.size(); at++) {
      RobotsArchive.Kept next = history.get(at);
      if (next.site().equals(history.get(at - 1).site())
          && Math.max(next.earliest(), range.from()) < Math.min(next.liveFrom(), range.to())) {
        all.add(new ChangeWindow(history.get(at - 1), next));
      }
    }
    return all;
  }

  /**
   * Lifts the rules that accuse in doubt. True if there were any, so that the audit must be redone.
   */
  boolean liftDoubtfulRules(Pipeline pipeline) {
    TimeRange time = new TimeRange(next.earliest(), next.liveFrom());
    RobotsVersion newer = next.version();
    return liftedLines.addAll(pipeline.study(context -> new Doubts(time, newer)).lines);
  }

  /** The version that stands in, if any rule was lifted. Its lines keep their numbers. */
  Optional<RobotsVersion> version(ZoneId zone) {
    if (liftedLines.isEmpty()) {
      return Optional.empty();
    }
    RobotsVersion was = old.version();
    byte[] bytes = was.file().bytes();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    int copied = 0;
    for (var line : was.file().lines()) {
      if (liftedLines.contains(line.number())) {
        text.write(bytes, copied, line.start() - copied);
        text.writeBytes("Disallow: # ".getBytes(UTF_8));
        copied = line.start();
      }
    }
    text.write(bytes, copied, bytes.length - copied);
    Instant from = Instant.ofEpochMilli(next.earliest());
    String note =
        was.source()
            + " changed at an unknown time between "
            + Words.minute(from, zone)
            + " and "
            + Words.minute(Instant.ofEpochMilli(next.liveFrom()), zone)
            + ". In between, the old rules that the new file relaxes are not applied (line "
            + Words.list(liftedLines.stream().map(String::valueOf).toList(), 5)
            + ").";
    return Optional.of(
        new RobotsVersion(
            was.source() + " (interim)",
            was.host(),
            was.urlHost(),
            from,
            RobotsFile.parse(text.toByteArray()),
            List.of(note)));
  }

  /** The lines behind violations that are none under the newer file. */
  private static final class Doubts implements Study<Doubts> {
    private static final long serialVersionUID = 1;

    private final TimeRange time;
    private final RobotsVersion newer;
    private final Set<Integer> lines = new HashSet<>();
    private final transient Map<String, CrawlerRules> rules = new HashMap<>();

    Doubts(TimeRange time, RobotsVersion newer) {
      this.time = time;
      this.newer = newer;
    }

    @Override
    public void add(Judged judged) {
      Rule rule = judged.ruling.rule();
      Crawler crawler = judged.crawler;
      Site site = judged.site;
      if (judged.ruling.verdict() != Verdict.VIOLATION
          || rule == null
          || crawler == null
          || site == null
          || !time.contains(judged.request.time)
          || !site.history().versions().contains(newer)) {
        return;
      }
      CrawlerRules later =
          rules.computeIfAbsent(crawler.name(), name -> CrawlerRules.of(newer.file(), crawler));
      if (later.judge(judged.target()).verdict() != Verdict.VIOLATION) {
        lines.add(rule.line());
      }
    }

    @Override
    public void merge(Doubts other) {
      lines.addAll(other.lines);
    }
  }
}
