package logaudit.audit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.TimeRange;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.identity.Identity;
import logaudit.judge.Context;

/** The findings that follow directly from the tallies. */
final class TrafficFindings {
  private static final int MIN_REFUSED = 3;
  private static final double MIN_REFUSED_SHARE = 0.05;

  /** Where no person tried the same URLs, a few refusals may be pages that are closed to all. */
  private static final double SHARE_WITHOUT_WITNESS = 0.25;

  private TrafficFindings() {}

  static List<Finding> ofCrawler(
      Report.Entry entry, CrawlerTally counted, Tally tally, Context context) {
    List<Finding> findings = new ArrayList<>();
    if (entry.identity() == Identity.IMPOSTOR) {
      return findings;
    }
    // A name in brackets is ours, and no group can name it.
    if (entry.violations() > 0 && entry.group().equals("*") && !entry.name().startsWith("(")) {
      findings.add(
          new Finding(
              FindingCode.NOT_NAMED,
              Severity.WARNING,
              entry.name(),
              null,
              entry.name()
                  + " broke the * group's rules "
                  + Words.count(entry.violations(), "time")
                  + ", and no group names it.",
              "A group of its own replaces *, so it must repeat every * rule. logaudit fix writes"
                  + " one."));
    }
    if (isRefusedSearchCrawler(entry, counted, tally)) {
      findings.add(refused(entry, counted, tally, context));
    }
    return findings;
  }

  private static boolean isRefusedSearchCrawler(
      Report.Entry entry, CrawlerTally counted, Tally tally) {
    double share = (double) counted.refusedAllowed / Math.max(1, entry.allowed());
    return (entry.purpose() == Crawler.Purpose.SEARCH
            || entry.purpose() == Crawler.Purpose.AI_SEARCH)
        && counted.refusedAllowed >= MIN_REFUSED
        && share
            >= (counted.refusedWherePeopleServed > 0 ? MIN_REFUSED_SHARE : SHARE_WITHOUT_WITNESS)
        && tally.peopleServed > 0
        && share > 2.0 * tally.peopleTurnedAway / tally.people;
  }

  private static Finding refused(
      Report.Entry entry, CrawlerTally counted, Tally tally, Context context) {
    return new Finding(
        FindingCode.CRAWLER_REFUSED,
        Severity.WARNING,
        entry.name(),
        null,
        entry.name()
            + " got 403 or 429 on "
            + Words.number(counted.refusedAllowed)
            + " of the "
            + Words.count(entry.allowed(), "request")
            + " that robots.txt allows it, while people were served on "
            + Words.percent(tally.peopleServed, tally.people)
            + " of theirs. A firewall or rate limit is undoing the file. See "
            + counted.refusedExamples.list(context).get(0).sources().get(0)
            + ".",
        entry.identity() == Identity.VERIFIED
            ? "Let it through the firewall, or forbid those URLs in robots.txt."
            : "Check with --verify that it is the real crawler, then let it through.");
  }

  static List<Finding> ofGaps(List<TimeRange> gaps, Context context) {
    if (gaps.isEmpty()) {
      return List.of();
    }
    TimeRange longest = Collections.max(gaps, Comparator.comparing(TimeRange::length));
    Duration total = gaps.stream().map(TimeRange::length).reduce(Duration.ZERO, Duration::plus);
    String others =
        gaps.size() == 1
            ? ""
            : " That is the longest of "
                + Words.count(gaps.size(), "gap")
                + ", which add up to "
                + Words.duration(total)
                + ".";
    return List.of(
        new Finding(
            FindingCode.LOG_GAP,
            Severity.WARNING,
            null,
            null,
            "Nothing at all was logged for "
                + Words.duration(longest.length())
                + ", from "
                + context.when(longest.from())
                + " to "
                + context.when(longest.to())
                + "."
                + others,
            "If a rotated file is missing, add it: requests in a gap are not counted."));
  }
}
