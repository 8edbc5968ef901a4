package logaudit.lint;

import static logaudit.base.Finding.Severity.ERROR;
import static logaudit.base.Finding.Severity.WARNING;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.base.web.WebUrls;
import logaudit.robots.Group;
import logaudit.robots.Interpretation;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsLine;
import logaudit.robots.RobotsLine.Field;
import logaudit.verdict.CrawlDelays;

/** Faults that lie within one line, and the size limit. */
final class LineLint {
  private final RobotsFile file;
  private final Audience audience;
  private final Map<Integer, Group> groupByFirstLine = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  /** Whom the line in hand is meant for, as words; empty before the first group. */
  private String readers = "";

  LineLint(RobotsFile file, Audience audience) {
    this.file = file;
    this.audience = audience;
    for (Group group : file.groups(Set.of(Interpretation.NO_SIZE_LIMIT)).all()) {
      groupByFirstLine.put(group.agents().get(0).number(), group);
    }
  }

  List<Finding> findings() {
    for (RobotsLine line : file.lines()) {
      Group group = groupByFirstLine.get(line.number());
      if (group != null) {
        readers = audience.names(group.agents());
      }
      if (line.misspelt()) {
        toleratedSpelling(line);
      }
      switch (line.field()) {
        case ALLOW, DISALLOW -> rule(line);
        case CRAWL_DELAY -> crawlDelay(line);
        case SITEMAP -> sitemap(line);
        case OTHER, JUNK -> unreadLine(line);
        default -> {}
      }
    }
    size();
    return findings;
  }

  private void toleratedSpelling(RobotsLine line) {
    String label = Words.label(line.field());
    String field = Character.toUpperCase(label.charAt(0)) + label.substring(1);
    String effect =
        line.isRule() && !readers.isEmpty()
            ? "Google reads it as "
                + field
                + ", but a stricter parser skips it, so it may not bind "
                + readers
            : "A lenient parser reads it as " + field + ", but a strict one skips it";
    add(
        FindingCode.MISSPELT_FIELD,
        WARNING,
        line,
        Quote.of(line) + " is misspelt or lacks its colon. " + effect + ".",
        "Did you mean \"" + field + ":\"?");
  }

  private void unreadLine(RobotsLine line) {
    String meant = FieldNames.meant(line).orElse(null);
    if (meant != null) {
      String loss = "";
      if (meant.equals("User-agent")) {
        loss = " The rules below it go to " + (readers.isEmpty() ? "no crawler" : readers) + ".";
      } else if (!readers.isEmpty() && !meant.equals("Sitemap")) {
        loss = " It does not bind " + readers + ".";
      }
      add(
          FindingCode.MISSPELT_FIELD,
          FieldNames.GOVERNING.contains(meant) ? ERROR : WARNING,
          line,
          "Crawlers skip " + Quote.of(line) + ", which they cannot read as a field." + loss,
          "Did you mean \"" + meant + ":\"? Type it again in plain ASCII, with one value.");
    } else if (FieldNames.isPointer(line)) {
      add(
          FindingCode.UNKNOWN_FIELD,
          WARNING,
          line,
          Quote.of(line)
              + " is a pointer written as a directive. No crawler that we know follows it, and validators may report it as an error.",
          "Make it a comment: start the line with #.");
    } else if (FieldNames.isIndexingRule(line)) {
      add(
          FindingCode.UNKNOWN_FIELD,
          WARNING,
          line,
          Quote.of(line) + " is no robots.txt rule, and Google ignores it.",
          "Use a robots meta tag or an X-Robots-Tag header on the page, and remove the line.");
    } else if (!line.text().isBlank()) {
      add(
          FindingCode.UNKNOWN_FIELD,
          WARNING,
          line,
          Quote.of(line) + " is no robots.txt field, so crawlers skip it.",
          "Remove it, or make it a comment: start the line with #.");
    }
  }

  private void rule(RobotsLine line) {
    String path = line.value();
    if (path.isEmpty()) {
      return;
    }
    if (readers.isEmpty()) {
      beforeAgent(line);
    } else if (WebUrls.isUrl(path)) {
      String target = path.replaceFirst("^[^/]*//[^/]*/?", "/");
      neverMatches(line, "rules hold paths, not whole URLs", "Write " + Quote.of(target) + ".");
    } else if (path.matches("(?s)[\\p{Z}\\p{C}].*|.*[\\p{Z}\\p{C}]")) {
      neverMatches(
          line,
          "it holds an invisible character, such as a no-break space",
          "Type the line again.");
    } else if (path.charAt(0) != '/' && path.charAt(0) != '*') {
      neverMatches(
          line, "a path starts with / or *", "Start it with /, or with * to match anywhere.");
    } else if (path.contains(" ") || path.contains("\t")) {
      neverMatches(
          line,
          "a URL holds no space and Google does not encode a rule's",
          "Give each path its own line, and write a space as %20.");
    } else if (path.matches("/\\*?") && line.text().contains(path + "#")) {
      add(
          FindingCode.RULE_NEVER_MATCHES,
          WARNING,
          line,
          "# starts a comment, so "
              + Quote.of(line.text().strip())
              + " means "
              + Quote.of(line)
              + ": the whole site, for "
              + readers
              + ".",
          "Remove the line if it was meant for a fragment, which no crawler ever sends.");
    }
  }

  private void neverMatches(RobotsLine line, String cause, String remedy) {

    add(
        FindingCode.RULE_NEVER_MATCHES,
        line.field() == Field.DISALLOW ? ERROR : WARNING,
        line,
        Quote.of(line)
            + " matches nothing, because "
            + cause
            + ". It has no effect on "
            + readers
            + ".",
        remedy);
  }

  private void beforeAgent(RobotsLine line) {
    add(
        FindingCode.RULE_BEFORE_AGENT,
        line.field() == Field.DISALLOW ? ERROR : WARNING,
        line,
        Quote.of(line) + " has no User-agent line above it, so it binds no crawler.",
        "Move it into a group, or put \"User-agent: *\" above it.");
  }

  private void crawlDelay(RobotsLine line) {
    if (readers.isEmpty()) {
      beforeAgent(line);
    } else if (!line.misspelt() && CrawlDelays.delay(line).isEmpty()) {
      add(
          FindingCode.IGNORED_CRAWL_DELAY,
          WARNING,
          line,
          Quote.of(line) + " is not a number of seconds, so it may not slow " + readers + ".",
          "Write a bare number, as in \"Crawl-delay: 10\".");
    }
  }

  private void sitemap(RobotsLine line) {
    // In "Sitemap https://...", the scheme's colon is taken for the field's. That is a misspelling.
    if (!WebUrls.isUrl(line.value()) && !line.key().matches("(?i).*https?")) {
      add(
          FindingCode.RELATIVE_SITEMAP,
          WARNING,
          line,
          Quote.of(line) + " is not a whole URL, so search crawlers may not find the sitemap.",
          "Give its scheme and host, as in \"Sitemap: https://shop.example/sitemap.xml\".");
    }
  }

  private void size() {
    List<RobotsLine> beyond = new ArrayList<>();
    for (RobotsLine line : file.lines()) {
      if (line.end() > RobotsFile.SIZE_LIMIT) {
        beyond.add(line);
      } else if (line.rule() != null && line.value().length() > RobotsFile.LINE_LIMIT) {
        add(
            FindingCode.TOO_LARGE,
            WARNING,
            line,
            "Google reads only the first "
                + Words.number(RobotsFile.LINE_LIMIT)
                + " bytes of this line, so the rule matches more than it says.",
            "Shorten it.");
      }
    }
    if (!beyond.isEmpty()) {
      long lost = beyond.stream().filter(line -> line.rule() != null).count();
      add(
          FindingCode.TOO_LARGE,
          lost > 0 ? ERROR : WARNING,
          beyond.get(0),
          "The file has "
              + Words.count(file.size(), "byte")
              + ", and Google's crawlers read only the first 512,000 (500 KiB). They lose "
              + Words.count(beyond.size(), "line")
              + " from here on, with "
              + Words.count(lost, "rule")
              + ". Other crawlers may stop there too.",
          "Merge rules with * or a shared prefix, and put the ones that matter most first.");
    }
  }

  private void add(
      FindingCode code, Severity severity, RobotsLine line, String message, String remedy) {
    findings.add(new Finding(code, severity, null, line.number(), message, remedy));
  }
}
