package logaudit.verdict;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.base.UserError;
import logaudit.crawler.Crawler;
import logaudit.robots.RobotsHistory;
import logaudit.robots.RobotsHosts;
import logaudit.robots.RobotsVersion;
import org.jspecify.annotations.Nullable;

/** Explains URLs by whichever of several files is for each URL's host. */
public final class Explainer {

  private record Reader(String site, Crawler crawler) {}

  private final Map<String, RobotsHistory> sites = new HashMap<>();
  private final Map<Reader, SiteRules> compiled = new HashMap<>();
  private final long time;

  /** Without a time, the newest version decides and no crawler has an older one cached. */
  public Explainer(List<RobotsVersion> versions, @Nullable Instant time) {
    this.time = time == null ? Long.MAX_VALUE : time.toEpochMilli();
    RobotsHosts.byHost(versions).forEach((site, own) -> sites.put(site, new RobotsHistory(own)));
  }

  /** Throws what {@link #explain} would, so that a bad URL ends a run before it prints anything. */
  public void check(String url) {
    Explanation.target(url);
    site(url);
  }

  public Explanation explain(String agent, Crawler crawler, String url) {
    byte[] target = Explanation.target(url);
    String site = site(url);
    RobotsHistory history = sites.get(site);
    int version = history == null ? -1 : history.versionAt(time);
    if (history == null || version < 0) {
      return Explanation.unjudged(agent, url, crawler);
    }
    SiteRules rules =
        compiled.computeIfAbsent(new Reader(site, crawler), key -> SiteRules.of(history, crawler));
    String source = history.versions().get(version).source();
    return Explanation.of(agent, url, source, rules.rules(version), rules.judge(target, time));
  }

  private String site(String url) {
    String host = Explanation.host(url);
    if (!host.isEmpty() || sites.containsKey(RobotsHosts.MAIN)) {
      return sites.containsKey(host) ? host : RobotsHosts.MAIN;
    }
    if (sites.size() > 1) {
      throw new UserError(
          "'" + url + "' names no host, and --robots is given for several. Give the whole URL.");
    }
    return sites.keySet().iterator().next();
  }
}
