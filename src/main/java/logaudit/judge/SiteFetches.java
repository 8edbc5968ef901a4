package logaudit.judge;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.HttpStatus;
import logaudit.base.TimeRange;
import logaudit.base.Words;
import logaudit.crawler.Crawler;

/** Follows one site's fetches of /robots.txt through time, operator by operator. */
final class SiteFetches implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int OUTAGE_STREAK = 3;
  private static final int MAX_FINDINGS = 10;
  private static final long LAST_GOOD_COPY = Duration.ofDays(30).toMillis();

  private final TimeRange range;
  private final Map<String, Operator> operators = new TreeMap<>();
  private final Failures streak = new Failures();
  private final SizeChanges sizes = new SizeChanges();
  private Failures longestStreak = new Failures();
  private TimeRange served = TimeRange.ALL;

  SiteFetches(TimeRange range) {
    this.range = range;
  }

  void add(Fetch fetch) {
    Operator operator =
        operators.computeIfAbsent(Fetch.operatorOf(fetch.crawler()), unused -> new Operator());
    RobotsAvailability delivery = operator.delivery;
    long time = fetch.time();
    if (fetch.isOutage()) {
      long retryBy = time + fetch.crawler().cacheTime().toMillis();
      delivery.outage.open(time, retryBy);
      if (operator.lastGood < time - LAST_GOOD_COPY
          || fetch.crawler().traits().contains(Crawler.Trait.OPEN_ON_ERROR)) {
        delivery.outageWithoutCopy.open(time, retryBy);
      }
      extend(streak, fetch);
      extend(operator.streak, fetch);
    } else if (fetch.isRefusal() || HttpStatus.isServed(fetch.status())) {
      delivery.outage.close(time);
      delivery.outageWithoutCopy.close(time);
      streak.count = 0;
      operator.streak.count = 0;
      answered(operator, fetch);
    }
  }

  private void answered(Operator operator, Fetch fetch) {
    if (fetch.isRefusal()) {
      operator.delivery.refused.open(fetch.time(), TimeRange.ALL.to());
      if (range.contains(fetch.time())) {
        operator.refusals.add(fetch);
      }
    } else {
      operator.delivery.refused.close(fetch.time());
      operator.lastGood = fetch.time();
      sizes.add(fetch);
    }
  }

  private void extend(Failures failures, Fetch fetch) {
    failures.add(fetch);
    if (range.contains(fetch.time()) && failures.count > longestStreak.count) {
      longestStreak = failures.copy();
    }
  }

  void conclude(Site site) {
    sizes.conclude(site.history());
    served = sizes.served(site.history());
    operators.forEach(
        (name, operator) -> operator.delivery.served = sizes.heldBy(name, site.history(), served));
  }

  RobotsAvailability delivery(Crawler crawler) {
    Operator operator = operators.get(Fetch.operatorOf(crawler));
    if (operator != null) {
      return operator.delivery;
    }
    RobotsAvailability unseen = new RobotsAvailability();
    unseen.served = served;
    return unseen;
  }

  List<Finding> findings(Context context, Site site) {
    String file = site.host().isEmpty() ? "robots.txt" : site.host() + "/robots.txt";
    List<Finding> findings = new ArrayList<>();
    if (longestStreak.count >= OUTAGE_STREAK) {
      findings.add(
          new Finding(
              FindingCode.ROBOTS_UNREACHABLE,
              Severity.ERROR,
              null,
              null,
              file
                  + " failed "
                  + Words.count(longestStreak.count, "time")
                  + " in a row"
                  + longestStreak.describe(context)
                  + ". Crawlers take 5xx or 429 there as a ban on the whole site, and stop.",
              "Serve /robots.txt as a static file, outside rate limits and the application."));
    }
    // A site with no rules to deliver loses nothing by a 404.
    if (site.history().versions().stream().anyMatch(version -> version.file().size() > 0)) {
      operators.values().stream()
          .map(operator -> operator.refusals)
          .filter(refusals -> refusals.count > 0)
          .sorted(Comparator.comparingLong(refusals -> -refusals.count))
          .limit(MAX_FINDINGS)
          .forEach(refusals -> findings.add(notDelivered(context, file, refusals)));
    }
    findings.addAll(sizes.findings(context, file, site.history()));
    return findings;
  }

  private static Finding notDelivered(Context context, String file, Failures refusals) {
    return new Finding(
        FindingCode.ROBOTS_NOT_DELIVERED,
        Severity.WARNING,
        refusals.crawler,
        null,
        file
            + " was refused to "
            + refusals.crawler
            + " "
            + Words.count(refusals.count, "time")
            + refusals.describe(context)
            + ". A 4xx tells a crawler that there are no rules, so its forbidden requests are"
            + " uncertain until its next good fetch.",
        "Let every client read /robots.txt, and check the firewall's bot rules.");
  }

  private static final class Operator implements Serializable {
    private static final long serialVersionUID = 1;

    final RobotsAvailability delivery = new RobotsAvailability();
    final Failures streak = new Failures();
    final Failures refusals = new Failures();
    long lastGood = Long.MIN_VALUE;
  }

  private static final class Failures implements Serializable {
    private static final long serialVersionUID = 1;

    long count;
    String crawler = "";
    int status;
    long first;
    long last;
    long position;

    void add(Fetch fetch) {
      if (count++ == 0) {
        crawler = fetch.crawler().name();
        status = fetch.status();
        first = fetch.time();
        position = fetch.position();
      }
      last = fetch.time();
    }

    Failures copy() {
      Failures copy = new Failures();
      copy.count = count;
      copy.status = status;
      copy.first = first;
      copy.last = last;
      copy.position = position;
      return copy;
    }

    String describe(Context context) {
      String during =
          count == 1 ? "" : " within " + Words.duration(Duration.ofMillis(last - first));
      return during
          + ", first with status "
          + status
          + " on "
          + context.when(first)
          + " ("
          + context.cite(position)
          + ")";
    }
  }
}
