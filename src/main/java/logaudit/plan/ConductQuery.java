package logaudit.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import logaudit.base.FileType;
import logaudit.base.Hashes;
import logaudit.base.HttpStatus;
import logaudit.base.Times;
import logaudit.crawler.UrlKind;
import logaudit.dedup.Line;
import logaudit.identity.Identity;
import logaudit.ingest.Watchlist;
import logaudit.judge.Conduct;
import logaudit.judge.Judged;
import logaudit.judge.Url;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Regrouping;
import logaudit.query.Sieve;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyGroup;
import logaudit.shuffle.RecordWriter;

/** Learns the {@link Conduct} of the watched addresses, by putting each one's day in time order. */
final class ConductQuery extends Query {
  /** A tool's header that fetches this many different pages in a day is walking the site. */
  private static final int MIN_PAGES = 200;

  /** One that read robots.txt needs only this many. With fewer it may be the owner's own curl. */
  private static final int MIN_PAGES_AFTER_RULES = 3;

  /** A job that adds the time to one URL is not walking, so a page's queries count as this few. */
  private static final int QUERIES_PER_PAGE = 2;

  /** More browsers' requests in a day than a crawler's address has any cause to send. */
  private static final int MIN_RELAYED_BROWSERS = 100;

  private static final int MAX_NAMES = 1_000;

  // What a request adds to its address's day. The low bits are its weight as a probe.
  private static final int WEIGHT = 3;
  private static final int BROWSER = 1 << 2;
  private static final int SERVED_PAGE = 1 << 3;
  private static final int TOOLS_PAGE = 1 << 4;
  private static final int TOOL_READ_RULES = 1 << 5;

  final Conduct conduct = part(new Conduct());
  private final transient Regrouping byAddressAndDay = regrouping(this::follow);

  static Question<ConductQuery> question(Watchlist watched) {
    return new Question<>(
            "conduct of watched addresses", Question.Whose.ALL, context -> new ConductQuery())
        .sifting(new Sieve().keep(watched))
        .unfiltered();
  }

  @Override
  public void add(Judged judged) {
    Line line = judged.request.line;
    int deeds = judged.watched ? deeds(judged) : 0;
    if (deeds != 0) {
      long time = judged.request.time;
      RecordWriter out =
          byAddressAndDay.begin(
              Hashes.of(line.client, Math.floorDiv(time, Times.DAY)),
              deeds,
              time,
              line.position,
              3);
      out.putLong(line.client);
      out.putLong(judged.crawler == null ? Conduct.ANY_NAME : Conduct.nameOf(line));
      out.putLong((deeds & TOOLS_PAGE) == 0 ? 0 : pageOf(judged.url));
      out.end();
    }
  }

  private void follow(KeyGroup requests) {
    Cursor record = requests.record;
    Day day = new Day(record.peek(0), Math.floorDiv(record.time(), Times.DAY) * Times.DAY);
    do {
      day.add(record.time(), record.tag(), record.peek(1), record.peek(2));
    } while (requests.next());
    day.conclude(conduct);
  }

  private static int deeds(Judged judged) {
    Line line = judged.request.line;
    if (judged.probeWeight() > 0) {
      return judged.identity == Identity.VERIFIED ? 0 : judged.probeWeight();
    }
    boolean served = HttpStatus.isServed(line.status);
    int deeds =
        (served && !line.asset ? SERVED_PAGE : 0)
            | (served && judged.crawler == null ? BROWSER : 0);
    if (judged.crawler == null
        || judged.hidden != Judged.Hidden.NO
        || !line.toolHeader
        || !line.method.equals(Line.GET)) {
      return deeds;
    }
    // A crawler that the server has begun to refuse is still one.
    boolean exists = served || (HttpStatus.isRefused(line.status) && line.status != 401);
    return deeds
        | (judged.isRobotsFetch()
            ? TOOL_READ_RULES
            : exists && isLinkedPage(judged.url) ? TOOLS_PAGE : 0);
  }

  private static long pageOf(Url url) {
    return Hashes.of(url.text, 0, url.pathEnd()) + Math.floorMod(url.hash, QUERIES_PER_PAGE);
  }

  private static boolean isLinkedPage(Url url) {
    return (url.type() == FileType.PAGE || url.type() == FileType.DOCUMENT) && !url.is(UrlKind.API);
  }

  /** What one name did at one address on one day. */
  private static final class Name {
    final Set<Long> pages = new HashSet<>();
    final Probing probing = new Probing();
    long pageRequests;
    boolean readRules;

    boolean crawled() {
      // A scanner on a site that answers everything with 200 seems to walk too.
      return pageRequests >= Probing.PAGES_PER_PROBE * probing.probes
          && pages.size() >= (readRules ? MIN_PAGES_AFTER_RULES : MIN_PAGES);
    }
  }

  /** What one address did on one day. */
  private static final class Day {
    private final long client;
    private final long start;
    private final Map<Long, Name> names = new HashMap<>();
    private final Probing all = new Probing();
    private long browsers;

    Day(long client, long start) {
      this.client = client;
      this.start = start;
    }

    void add(long time, int deeds, long nameKey, long url) {
      int slot = (int) ((time - start) / Conduct.SLOT);
      browsers += (deeds & BROWSER) == 0 ? 0 : 1;
      all.add(slot, deeds & WEIGHT, (deeds & SERVED_PAGE) != 0);
      if (nameKey == Conduct.ANY_NAME
          || (names.size() == MAX_NAMES && !names.containsKey(nameKey))) {
        return;
      }
      Name name = names.computeIfAbsent(nameKey, unused -> new Name());
      name.probing.add(slot, deeds & WEIGHT, (deeds & SERVED_PAGE) != 0);
      name.readRules |= (deeds & TOOL_READ_RULES) != 0;
      if ((deeds & TOOLS_PAGE) != 0) {
        name.pageRequests++;
        if (name.pages.size() < MIN_PAGES) {
          name.pages.add(url);
        }
      }
    }

    void conclude(Conduct conduct) {
      if (browsers >= MIN_RELAYED_BROWSERS) {
        conduct.add(Conduct.Fact.RELAYED, client, Conduct.ANY_NAME, start);
      }
      all.conclude(client, Conduct.ANY_NAME, start, conduct);
      names.forEach(
          (key, name) -> {
            name.probing.conclude(client, key, start, conduct);
            if (name.crawled()) {
              conduct.add(Conduct.Fact.CRAWLED, client, key, start);
            }
          });
    }
  }
}
