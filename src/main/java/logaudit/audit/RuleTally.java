package logaudit.audit;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import logaudit.audit.result.Report;
import logaudit.base.Mergeable;
import logaudit.robots.RobotsVersion;
import logaudit.robots.Rule;

/** The requests that each line of each robots.txt decided. */
final class RuleTally implements Mergeable<RuleTally> {
  private static final long serialVersionUID = 1;

  /** By file in the high half of the key, and line in the low half. */
  private final Map<Long, Hits> byLine = new HashMap<>();

  private static final class Hits implements Serializable {
    private static final long serialVersionUID = 1;

    final int file;
    final Rule rule;
    long requests;
    long violations;

    Hits(int file, Rule rule) {
      this.file = file;
      this.rule = rule;
    }
  }

  void add(int file, Rule rule, long requests, long violations) {
    Long key = (long) file << Integer.SIZE | rule.line();
    Hits hits = byLine.get(key);
    if (hits == null) {
      hits = new Hits(file, rule);
      byLine.put(key, hits);
    }
    hits.requests += requests;
    hits.violations += violations;
  }

  @Override
  public void merge(RuleTally other) {
    other
        .byLine
        .values()
        .forEach(hits -> add(hits.file, hits.rule, hits.requests, hits.violations));
  }

  /** The broken rules, the most broken first. */
  List<Report.RuleHits> broken(List<RobotsVersion> files) {
    return inOrder()
        .filter(hits -> hits.violations > 0)
        .sorted(Comparator.comparingLong(hits -> -hits.violations))
        .map(hits -> report(hits, files))
        .toList();
  }

  /** One file's rules that decided anything, in line order. */
  List<Report.RuleHits> of(int file, List<RobotsVersion> files) {
    return inOrder().filter(hits -> hits.file == file).map(hits -> report(hits, files)).toList();
  }

  private Stream<Hits> inOrder() {
    return new TreeMap<>(byLine).values().stream();
  }

  private static Report.RuleHits report(Hits hits, List<RobotsVersion> files) {
    return new Report.RuleHits(
        hits.rule.line(),
        hits.rule.text(),
        hits.violations,
        hits.requests,
        files.get(hits.file).source());
  }
}
