package logaudit.block;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import logaudit.judge.Judged;
import logaudit.judge.Study;

/** The second look at the log: other clients' headers that a crawler's patterns would match. */
final class Lookalikes implements Study<Lookalikes> {
  /** With more than these, the name does not tell the crawler from others. */
  static final int MOST = 10;

  private static final long serialVersionUID = 1;

  private final List<Integer> crawlers;
  private final AgentIndex matcher;
  private final Map<Integer, TreeSet<String>> headers = new TreeMap<>();

  /** The patterns are by the crawler's number in the roster. */
  Lookalikes(Map<Integer, List<Wildcard>> patterns) {
    crawlers = List.copyOf(patterns.keySet());
    matcher = new AgentIndex(List.copyOf(patterns.values()));
  }

  @Override
  public void add(Judged judged) {
    add(judged.crawlerIndex, judged.request.line.agent);
  }

  void add(int owner, String header) {
    for (int at : matcher.matching(header)) {
      if (crawlers.get(at) != owner) {
        keep(crawlers.get(at), header);
      }
    }
  }

  private void keep(int crawler, String header) {
    TreeSet<String> kept = headers.computeIfAbsent(crawler, index -> new TreeSet<>());
    if (kept.add(header) && kept.size() > MOST + 1) {
      kept.pollLast();
    }
  }

  List<Wildcard> of(int crawler) {
    return headers.getOrDefault(crawler, new TreeSet<>()).stream().map(Wildcard::of).toList();
  }

  @Override
  public void merge(Lookalikes other) {
    other.headers.forEach((crawler, theirs) -> theirs.forEach(header -> keep(crawler, header)));
  }
}
