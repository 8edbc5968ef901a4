package logaudit.audit;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.judge.Caller;
import logaudit.judge.Context;
import logaudit.judge.Site;
import logaudit.verdict.SiteRules;

/** Holds one crawler's requests against its Crawl-delay, host by host. */
final class DelayCheck {
  /** Two stamps in whole seconds can be this much further apart than they show. */
  private static final long STAMP_ERROR = 1_000;

  private static final int MIN_EARLY = 2;
  private static final int MIN_EARLY_IN = 100;

  private final Context context;
  private final Crawler crawler;
  private final boolean answerable;
  private final Map<Integer, Meter> bySite = new TreeMap<>();

  DelayCheck(Context context, int row) {
    this.context = context;
    crawler = Caller.of(row, context.roster()).crawler();
    // A name in brackets stands for many unrelated clients.
    answerable =
        crawler.obeys()
            && !crawler.name().startsWith("(")
            && Caller.of(row, context.roster()).answerable();
  }

  void add(int site, long time, long position) {
    if (answerable) {
      bySite
          .computeIfAbsent(site, at -> new Meter(context.sites().all().get(at)))
          .add(time, position);
    }
  }

  List<Finding> findings() {
    return bySite.values().stream()
        .filter(meter -> meter.early >= MIN_EARLY)
        .filter(meter -> meter.early * MIN_EARLY_IN >= meter.requests)
        .map(Meter::finding)
        .toList();
  }

  /** Each request in time books the next delay; one that comes before that has ended is early. */
  private final class Meter {
    private final Site site;
    private final SiteRules rules;
    private long due = Long.MIN_VALUE;
    private long requests;
    private long early;
    private long delay;
    private long firstEarly;

    Meter(Site site) {
      this.site = site;
      rules = SiteRules.of(site.history(), crawler);
    }

    void add(long time, long position) {
      // While it may hold an older file, the shorter of the two delays binds it.
      long asked = Math.min(delayAt(time), delayAt(time - crawler.cacheTime().toMillis()));
      if (asked == 0) {
        return;
      }
      requests++;
      // Bing fetches once in each slot, so two of its requests can be close together.
      long slack = STAMP_ERROR + (crawler.crawlDelay() == Crawler.CrawlDelay.GAP ? 0 : asked);
      if (time + slack >= due) {
        due = Math.max(due, time) + asked;
      } else if (early++ == 0) {
        delay = asked;
        firstEarly = position;
      }
    }

    private long delayAt(long time) {
      int version = rules.versionAt(time);
      return version < 0 ? 0 : rules.rules(version).crawlDelay().map(Duration::toMillis).orElse(0L);
    }

    Finding finding() {
      return new Finding(
          FindingCode.CRAWL_DELAY_EXCEEDED,
          Severity.WARNING,
          crawler.name(),
          null,
          Words.number(early)
              + " of "
              + crawler.name()
              + "'s "
              + Words.count(requests, "page request")
              + (site.host().isEmpty() ? "" : " to " + site.host())
              + " came sooner than a Crawl-delay of "
              + (delay % 1000 == 0 ? Long.toString(delay / 1000) : Double.toString(delay / 1000.0))
              + " allows, first at "
              + context.cite(firstEarly)
              + "."
              + (crawler.crawlDelay() == Crawler.CrawlDelay.UNKNOWN
                  ? " Its operator does not say whether it reads that line."
                  : ""),
          "To slow it down for certain, rate-limit it at the server.");
    }
  }
}
