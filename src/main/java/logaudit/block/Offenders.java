package logaudit.block;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import logaudit.judge.Judged;
import logaudit.judge.Study;
import logaudit.verdict.Verdict;

/** The first look at the log: who broke which site's rules, and under which headers. */
final class Offenders implements Study<Offenders> {
  private static final long serialVersionUID = 1;

  /** Both by the crawler's number in the roster. */
  final Map<Integer, AgentPatterns> agents = new TreeMap<>();

  final Map<Integer, Set<Integer>> sites = new TreeMap<>();

  /** The log has a host for which no robots.txt was given. */
  boolean otherHosts;

  @Override
  public void add(Judged judged) {
    var crawler = judged.crawler;
    if (judged.site == null) {
      otherHosts = true;
    } else if (crawler != null && judged.ruling.verdict() == Verdict.VIOLATION) {
      agents
          .computeIfAbsent(judged.crawlerIndex, index -> new AgentPatterns(crawler))
          .add(judged.request.line.agent);
      sitesOf(judged.crawlerIndex).add(judged.site.index());
    }
  }

  Set<Integer> sitesOf(int crawler) {
    return sites.computeIfAbsent(crawler, index -> new TreeSet<>());
  }

  @Override
  public void merge(Offenders other) {
    other.agents.forEach(
        (crawler, theirs) -> {
          AgentPatterns ours = agents.putIfAbsent(crawler, theirs);
          if (ours != null) {
            ours.merge(theirs);
          }
          sitesOf(crawler).addAll(other.sitesOf(crawler));
        });
    otherHosts |= other.otherHosts;
  }
}
