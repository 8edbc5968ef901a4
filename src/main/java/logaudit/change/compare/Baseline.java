package logaudit.change.compare;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import logaudit.base.TimeRange;
import logaudit.crawler.Crawler;
import logaudit.dedup.Position;
import logaudit.ingest.Coverage;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.judge.RulesByCrawler;
import logaudit.judge.Study;
import logaudit.robots.RobotsFile;
import logaudit.robots.RuleSet;
import logaudit.verdict.CrawlerRules;

/** A comparison's first pass: when the site's logs ran, and who went where the new file forbids. */
final class Baseline implements Study<Baseline> {
  private static final long serialVersionUID = 1;
  private static final int MAX_RULE_SETS = 8;
  private static final byte[] HOME = {'/'};

  private final int site;
  private final TimeRange before;
  private final RulesByCrawler newRules;
  private final Map<Integer, Coverage> byFile = new HashMap<>();
  private final Set<Integer> siteFiles = new HashSet<>();
  private final Map<Integer, Long> forbidden = new TreeMap<>();

  Baseline(int site, TimeRange before, RobotsFile newFile) {
    this.site = site;
    this.before = before;
    newRules = new RulesByCrawler(newFile);
  }

  @Override
  public void add(Judged judged) {
    int file = Position.file(judged.request.position);
    byFile.computeIfAbsent(file, unused -> new Coverage()).add(judged.request.time);
    if (RulesByCrawler.isTo(judged, site)) {
      siteFiles.add(file);
    }
    if (RulesByCrawler.counts(judged, site)
        && before.contains(judged.request.time)
        && !newRules.judge(judged).allowed()) {
      forbidden.merge(judged.crawlerIndex, 1L, Long::sum);
    }
  }

  @Override
  public void merge(Baseline other) {
    other.byFile.forEach(
        (file, seconds) -> byFile.computeIfAbsent(file, unused -> new Coverage()).merge(seconds));
    siteFiles.addAll(other.siteFiles);
    other.forbidden.forEach((crawler, count) -> forbidden.merge(crawler, count, Long::sum));
  }

  /** Another site's log does not show that this site's was running. */
  Coverage coverage(Context context) {
    if (siteFiles.containsAll(byFile.keySet())) {
      return context.coverage();
    }
    Coverage own = new Coverage();
    byFile.forEach(
        (file, seconds) -> {
          if (siteFiles.contains(file)) {
            own.merge(seconds);
          }
        });
    return own;
  }

  /**
   * The crawlers whose rules define "the same URLs": the busiest, one for each set of rules. One
   * that is barred from the home page is left out, or every visitor would be on its URLs.
   */
  List<Crawler> leaders(Context context, RobotsFile newFile) {
    Set<RuleSet> seen = new HashSet<>();
    return forbidden.entrySet().stream()
        .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed())
        .map(entry -> CrawlerRules.of(newFile, context.roster().get(entry.getKey())))
        .filter(rules -> rules.judge(HOME).allowed() && seen.add(rules.selection().compiled()))
        .limit(MAX_RULE_SETS)
        .map(CrawlerRules::crawler)
        .toList();
  }
}
