package logaudit.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import logaudit.base.Finding;
import logaudit.base.Mergeable;
import logaudit.base.TimeRange;
import logaudit.crawler.Crawler;

/** What the log says about robots.txt itself, site by site. */
public final class FetchHistory implements Mergeable<FetchHistory> {
  private static final long serialVersionUID = 1;

  private final Map<Integer, SiteFetches> bySite = new TreeMap<>();

  /** A site's fetches must all come to one instance, in time order. */
  public void add(Site site, TimeRange range, Fetch fetch) {
    bySite.computeIfAbsent(site.index(), unused -> new SiteFetches(range)).add(fetch);
  }

  /** Draws the conclusions, once every fetch is in. */
  public FetchHistory conclude(Sites sites) {
    bySite.forEach((index, fetches) -> fetches.conclude(sites.all().get(index)));
    return this;
  }

  @Override
  public void merge(FetchHistory other) {
    bySite.putAll(other.bySite);
  }

  RobotsAvailability delivery(Site site, Crawler crawler) {
    SiteFetches fetches = bySite.get(site.index());
    return fetches == null ? new RobotsAvailability() : fetches.delivery(crawler);
  }

  public List<Finding> findings(Context context) {
    List<Finding> findings = new ArrayList<>();
    bySite.forEach(
        (index, fetches) ->
            findings.addAll(fetches.findings(context, context.sites().all().get(index))));
    return findings;
  }
}
