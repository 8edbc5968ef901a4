package logaudit.report.audit;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import logaudit.audit.Report;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.identity.Identity;
import logaudit.ingest.Rejected;

/** The audit's sentences, which the text and HTML reports share. */
public final class AuditWords {
  private static final int MAX_NAMED = 3;

  private AuditWords() {}

  public static ZoneId zone(Report report) {
    return ZoneId.of(report.period().zone());
  }

  /** The answer, in one sentence. */
  public static String headline(Report report) {
    List<Report.Entry> violators = violators(report);
    String when = period(report);
    if (violators.isEmpty()) {
      return cleanHeadline(report, when);
    }
    Map<String, Long> byName = new LinkedHashMap<>();
    violators.forEach(entry -> byName.merge(entry.name(), entry.violations(), Long::sum));
    String forbidden =
        Words.count(report.violations(), "request") + " that robots.txt forbids, " + when;
    if (byName.size() == 1) {
      return violators.get(0).name() + " made " + forbidden + ".";
    }
    var worst = Collections.max(byName.entrySet(), Map.Entry.comparingByValue());
    return Words.count(byName.size(), "crawler")
        + " made "
        + forbidden
        + "; "
        + worst.getKey()
        + " made the most, "
        + Words.number(worst.getValue())
        + ".";
  }

  private static String cleanHeadline(Report report, String when) {
    long requests = sum(report, Report.Entry::requests);
    if (requests == 0) {
      return "No crawler's request was found " + when + ".";
    }
    if (report.judgedNothing()) {
      return "No crawler's request could be judged: no robots.txt was given for its host and time.";
    }
    List<String> rest = new ArrayList<>();
    part(rest, sum(report, Report.Entry::violations), "forbidden ones by impostors");
    part(rest, sum(report, Report.Entry::uncertain), "uncertain");
    part(rest, sum(report, Report.Entry::grace), "in grace");
    part(rest, sum(report, Report.Entry::exempt), "exempt");
    long unjudged = sum(report, Report.Entry::unjudged);
    part(rest, unjudged, "more could not be judged");
    return "No violation among "
        + Words.count(requests - unjudged, "crawler request")
        + " "
        + when
        + (rest.isEmpty() ? "." : " (" + String.join(", ", rest) + ").");
  }

  /** Those whose violations count against their operator. */
  public static List<Report.Entry> violators(Report report) {
    return report.crawlers().stream()
        .filter(entry -> entry.violations() > 0 && entry.identity() != Identity.IMPOSTOR)
        .toList();
  }

  /** "in 10 minutes on 6 Aug 2026", or "from 1 Aug 2026 to 6 Aug 2026". */
  public static String period(Report report) {
    Instant start = report.period().start();
    Instant end = report.period().end();
    if (start == null || end == null) {
      return "in this time";
    }
    String first = Words.day(start, zone(report));
    String last = Words.day(end.minusSeconds(1), zone(report));
    return first.equals(last)
        ? "in " + Words.duration(Duration.between(start, end)) + " on " + first
        : "from " + first + " to " + last;
  }

  /** "381 lines = 146 requests + 174 inner-layer copies + 61 failed first attempts". */
  public static String count(Report.Entry entry) {
    return sum(entry.lines(), entry.requests(), entry.copies(), entry.failedAttempts())
        + range(entry.requestsMin(), entry.requestsMax());
  }

  private static String sum(long lines, long requests, long copies, long failed) {
    return Words.count(lines, "line")
        + " = "
        + Words.count(requests, "request")
        + (copies == 0 ? "" : " + " + Words.count(copies, "inner-layer copy"))
        + (failed == 0 ? "" : " + " + Words.count(failed, "failed first attempt"));
  }

  private static String range(long min, long max) {
    return min == max
        ? ""
        : ". The log cannot decide some merges: "
            + Words.number(min)
            + " to "
            + Words.number(max)
            + " requests.";
  }

  /** What was read, and what became of each line. */
  public static List<String> read(Report report) {
    Report.Input input = report.input();
    List<String> lines = new ArrayList<>();
    lines.add(
        sum(input.lines(), input.requests(), input.copies(), input.failedAttempts())
            + (input.internal() == 0 ? "" : " + " + Words.number(input.internal()) + " internal")
            + (input.unreadable() == 0
                ? ""
                : " + " + Words.number(input.unreadable()) + " unreadable")
            + range(input.requestsMin(), input.requestsMax()));
    lines.add(
        Words.count(input.files(), "file")
            + " ("
            + Words.list(input.formats(), MAX_NAMED)
            + "), "
            + (input.unreadable() == 0 ? "no unreadable lines, " : "")
            + (report.period().gaps().isEmpty() ? "no gaps" : "with gaps")
            + ". People made "
            + Words.count(report.people().requests(), "request")
            + (report.people().unattributedForbidden() == 0
                ? "."
                : "; "
                    + Words.number(report.people().unattributedForbidden())
                    + " had no referer and went where * forbids, which accuses nobody."));
    for (Rejected rejected : input.unreadableByReason()) {
      lines.add(
          Words.number(rejected.lines())
              + " unreadable ("
              + Words.label(rejected.reason()).replace('-', ' ')
              + "): "
              + sources(rejected.examples())
              + (rejected.lines() > rejected.examples().size() ? " ..." : ""));
    }
    if (input.duplicateLines() > 0) {
      lines.add(
          Words.count(input.duplicateLines(), "line") + " that another file repeats counted once.");
    }
    if (!input.layers().isEmpty()) {
      lines.add("Inner layers: " + Words.list(input.layers(), MAX_NAMED) + ".");
    }
    lines.add(fetchers(report));
    if (!report.unjudgedHosts().isEmpty()) {
      lines.add(
          "Unjudged hosts, with no robots.txt given: " + counts(report.unjudgedHosts(), 8) + ".");
    }
    lines.addAll(input.notes());
    return lines;
  }

  private static String fetchers(Report report) {
    List<Report.Count> crawlers = new ArrayList<>();
    Map<String, Long> statuses = new TreeMap<>();
    for (Report.Entry entry : report.crawlers()) {
      if (entry.robotsFetches().requests() > 0) {
        crawlers.add(new Report.Count(entry.name(), entry.robotsFetches().requests()));
        entry
            .robotsFetches()
            .statuses()
            .forEach(status -> statuses.merge(status.text(), status.requests(), Long::sum));
      }
    }
    Collections.sort(crawlers);
    return crawlers.isEmpty()
        ? "No crawler's fetch of robots.txt was seen."
        : "robots.txt was fetched by "
            + counts(crawlers, MAX_NAMED)
            + ", with status "
            + Words.list(statuses.keySet(), 6)
            + ".";
  }

  /** Each robots.txt with its size and hash, to check against the copy that the site serves. */
  public static List<String> robots(Report report) {
    return report.robots().stream()
        .map(
            used ->
                used.source()
                    + ": "
                    + Words.count(used.size(), "byte")
                    + ", SHA-256 "
                    + used.sha256().substring(0, 12)
                    + (used.liveFrom() == null
                        ? ""
                        : ", live from " + Words.minute(used.liveFrom(), zone(report))))
        .toList();
  }

  /** "144 served, 2 redirected, 0 refused; 1.2 MB sent". */
  public static String outcome(Report.Violations detail) {
    return Words.number(detail.served())
        + " served, "
        + Words.number(detail.redirected())
        + " redirected, "
        + Words.number(detail.refused())
        + " refused"
        + (detail.failed() == 0
            ? ""
            : ", " + Words.number(detail.failed()) + " failed or not found")
        + "; "
        + Words.size(detail.bytes())
        + " sent to "
        + Words.count(detail.addresses(), "address");
  }

  public static String pace(Report.Pace pace) {
    Report.Percentiles gaps = pace.gapSeconds();
    Report.Percentiles responses = pace.responseSeconds();
    return "peak "
        + Words.number(pace.peakPerSecond())
        + " a second and "
        + Words.number(pace.peakPerMinute())
        + " a minute"
        + (gaps == null ? "" : "; gaps " + percentiles(gaps))
        + (responses == null
            ? ""
            : "; responses "
                + percentiles(responses)
                + ", "
                + seconds(pace.responseSecondsTotal())
                + " in all");
  }

  private static String percentiles(Report.Percentiles values) {
    return "p50 "
        + seconds(values.p50())
        + ", p90 "
        + seconds(values.p90())
        + ", p99 "
        + seconds(values.p99());
  }

  private static String seconds(double value) {
    return (value >= 100 || value % 1 == 0
            ? Words.number(Math.round(value))
            : Double.toString(value))
        + " s";
  }

  /** Who of the entry's operator fetched robots.txt: siblings share one copy. */
  public static String fetches(Report report, Report.Entry entry) {
    Report.RobotsFetches own = entry.robotsFetches();
    if (own.last() != null) {
      return "fetched "
          + Words.count(own.requests(), "time")
          + ", last on "
          + Words.minute(own.last(), zone(report))
          + "; status "
          + (own.statuses().size() == 1
              ? own.statuses().get(0).text()
              : counts(own.statuses(), MAX_NAMED));
    }
    List<String> siblings =
        report.crawlers().stream()
            .filter(other -> other.robotsFetches().requests() > 0)
            .filter(
                other -> !entry.operator().isEmpty() && other.operator().equals(entry.operator()))
            .map(Report.Entry::name)
            .distinct()
            .toList();
    return siblings.isEmpty()
        ? "no fetch seen in this log; it may hold an earlier copy"
        : "fetched by " + Words.list(siblings, MAX_NAMED) + ", of the same operator";
  }

  /** The verdicts that are neither allowed nor violation, with their reasons. */
  public static List<String> others(Report.Entry entry) {
    List<String> lines = new ArrayList<>();
    entry
        .reasons()
        .forEach(reason -> lines.add(Words.number(reason.requests()) + ": " + reason.text()));
    if (entry.duringRobotsOutage() > 0) {
      lines.add(
          Words.count(entry.duringRobotsOutage(), "request")
              + " came while robots.txt was failing");
    }
    return lines;
  }

  /** What to do next. */
  public static List<String> next(Report report) {
    List<Report.Entry> violators = violators(report);
    List<String> steps = new ArrayList<>();
    if (violators.stream()
        .anyMatch(entry -> entry.identity() == Identity.CLAIMED && entry.kind().equals("known"))) {
      steps.add(
          "A user agent is only a claim. Before you publish these figures, check it: --verify");
    }
    if (violators.stream()
        .anyMatch(
            entry -> entry.identity() == Identity.UNVERIFIABLE && entry.kind().equals("known"))) {
      steps.add(
          "An unverifiable row may hold impostors: do not hold it against the operator unchecked.");
    }
    if (!violators.isEmpty()) {
      steps.add("List the evidence: logaudit requests ... --verdict violation");
    }
    if (report.findings().stream().anyMatch(finding -> finding.code() == FindingCode.NOT_NAMED)) {
      steps.add("Give unnamed violators a complete group of their own: logaudit fix ...");
    }
    if (report.crawlers().stream()
        .anyMatch(
            entry ->
                entry.violations() > 0
                    && (!entry.group().equals("*") || entry.identity() == Identity.IMPOSTOR))) {
      steps.add(
          "No edit stops a crawler that ignores its own group. Refuse it: logaudit block ...");
    }
    if (!report.unjudgedHosts().isEmpty()) {
      steps.add("Judge the other hosts by their own files: --robots HOST=FILE");
    }
    return steps;
  }

  /** "access.log:1,2 other.log:7". */
  public static String sources(List<String> sources) {
    StringBuilder text = new StringBuilder();
    String file = "";
    for (String source : sources) {
      String prefix = source.substring(0, source.lastIndexOf(':') + 1);
      text.append(prefix.equals(file) ? "," + source.substring(prefix.length()) : " " + source);
      file = prefix;
    }
    return text.toString().strip();
  }

  private static String counts(List<Report.Count> counts, int most) {
    return Words.list(
        counts.stream()
            .map(count -> count.text() + " (" + Words.number(count.requests()) + ")")
            .toList(),
        most);
  }

  private static void part(List<String> parts, long count, String label) {
    if (count > 0) {
      parts.add(Words.number(count) + " " + label);
    }
  }

  private static long sum(Report report, ToLongFunction<Report.Entry> figure) {
    return report.crawlers().stream().mapToLong(figure).sum();
  }
}
