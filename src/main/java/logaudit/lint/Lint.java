package logaudit.lint;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.crawler.Crawler;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsLine;
import logaudit.robots.RobotsVersion;
import logaudit.robots.WrongContent;

/**
 * What is wrong with a robots.txt.
 *
 * @param findings the gravest first, then by line
 */
public record Lint(
    int schema,
    String source,
    int size,
    String sha256,
    List<String> notes,
    List<Finding> findings) {

  public static Lint of(RobotsVersion robots, List<Crawler> crawlers) {
    RobotsFile file = robots.file();
    List<String> notes = WrongContent.of(file).isPresent() ? List.of() : robots.notes();
    return new Lint(
        1, robots.source(), file.size(), file.sha256(), notes, findings(file, crawlers));
  }

  public static List<Finding> findings(RobotsFile file, List<Crawler> crawlers) {
    WrongContent wrong = WrongContent.of(file).orElse(null);
    if (wrong != null) {
      String message = "This file " + wrong.problem() + ". Served as it is, it forbids nothing.";
      return List.of(
          new Finding(
              FindingCode.NOT_ROBOTS_TXT, Severity.ERROR, null, 1, message, wrong.remedy()));
    }
    Audience audience = new Audience(file, crawlers);
    List<Finding> findings = new ArrayList<>(new LineLint(file, audience).findings());
    findings.addAll(new GroupLint(file, audience).findings());
    findings.addAll(new PreferenceLint().findings(file));
    findings.addAll(new TokenLint(crawlers).findings(file));
    findings.sort(
        Comparator.comparing(Finding::severity)
            .thenComparing(finding -> Objects.requireNonNullElse(finding.line(), 0)));
    return List.copyOf(findings);
  }

  /** Lines that point to a document through a field that no crawler knows: "LLMs: /llms.txt". */
  public static List<RobotsLine> pointerLines(RobotsFile file) {
    return file.lines().stream().filter(FieldNames::isPointer).toList();
  }

  /** Crawl-delay lines that every crawler they are aimed at is known to ignore. */
  public static List<RobotsLine> ignoredCrawlDelays(RobotsFile file, List<Crawler> crawlers) {
    Audience audience = new Audience(file, crawlers);
    return file.groupsAsWritten().all().stream()
        .filter(group -> group.agents().stream().allMatch(audience::ignoresCrawlDelay))
        .flatMap(group -> group.body().stream())
        .filter(line -> line.field() == RobotsLine.Field.CRAWL_DELAY)
        .toList();
  }

  public long count(Severity severity) {
    return findings.stream().filter(finding -> finding.severity() == severity).count();
  }
}
