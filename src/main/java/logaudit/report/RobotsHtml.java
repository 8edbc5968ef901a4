package logaudit.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import logaudit.audit.Report;
import logaudit.base.Words;
import logaudit.robots.Line;

/**
 * One robots.txt with the hits beside its lines, for the "robots" template. A long file is cut down
 * to its start and its busiest rules, each under its User-agent line.
 *
 * @param open whether it starts unfolded
 */
record RobotsHtml(String host, String summary, boolean open, List<Row> rows) {
  private static final int LONGEST_WHOLE = 300;
  private static final int FIRST_LINES = 20;
  private static final int MOST_RULES = 150;
  private static final int LONGEST_TEXT = 300;

  /** A line or, with no number, a note that stands for several. */
  record Row(String number, String kind, String text, String requests, String violations) {}

  static RobotsHtml of(Report.RobotsUsed used, String summary, boolean open) {
    List<Line> lines = used.file().lines();
    Map<Integer, Report.RuleHits> hits = new HashMap<>();
    used.rules().forEach(rule -> hits.put(rule.line(), rule));
    List<Row> rows = new ArrayList<>();
    int next = 1;
    for (int number : shown(used)) {
      leaveOut(rows, next, number, used);
      Line line = lines.get(number - 1);
      Report.RuleHits hit = hits.get(number);
      long violations = hit == null ? 0 : hit.violations();
      rows.add(
          new Row(
              Integer.toString(number),
              violations > 0 ? "broken" : Words.label(line.field()),
              Printable.of(line.text().replace('\t', ' '), LONGEST_TEXT),
              line.rule() == null ? "" : Words.number(hit == null ? 0 : hit.requests()),
              violations == 0 ? "" : Words.number(violations)));
      next = number + 1;
    }
    leaveOut(rows, next, lines.size() + 1, used);
    return new RobotsHtml(used.host(), summary, open, rows);
  }

  private static NavigableSet<Integer> shown(Report.RobotsUsed used) {
    List<Line> lines = used.file().lines();
    NavigableSet<Integer> shown = new TreeSet<>();
    TreeSet<Integer> agents = new TreeSet<>();
    for (Line line : lines) {
      if (lines.size() <= LONGEST_WHOLE || line.number() <= FIRST_LINES) {
        shown.add(line.number());
      }
      if (line.field() == Line.Field.USER_AGENT) {
        agents.add(line.number());
      }
    }
    used.rules().stream()
        .sorted(
            Comparator.comparingLong(Report.RuleHits::violations)
                .thenComparingLong(Report.RuleHits::requests)
                .reversed())
        .limit(MOST_RULES)
        .forEach(
            rule -> {
              shown.add(rule.line());
              agents.headSet(rule.line(), false).descendingSet().stream()
                  .findFirst()
                  .ifPresent(shown::add);
            });
    return shown;
  }

  /** Lines from {@code from} up to {@code to}, whose hits still count so that columns add up. */
  private static void leaveOut(List<Row> rows, int from, int to, Report.RobotsUsed used) {
    if (from == to) {
      return;
    }
    long requests = 0;
    long violations = 0;
    for (Report.RuleHits rule : used.rules()) {
      if (rule.line() >= from && rule.line() < to) {
        requests += rule.requests();
        violations += rule.violations();
      }
    }
    rows.add(
        new Row(
            "",
            "left-out",
            Words.count(to - from, "line") + " not shown",
            Words.number(requests),
            violations == 0 ? "" : Words.number(violations)));
  }
}
