package logaudit.audit.checks;

import java.util.ArrayList;
import java.util.List;
import logaudit.audit.kit.PerRow;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.audit.kit.TextCheck;
import logaudit.audit.kit.TopTexts;
import logaudit.audit.result.Report;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.HttpStatus;
import logaudit.base.Mergeable;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.identity.Identity;
import logaudit.judge.Context;
import logaudit.judge.Examples;
import logaudit.judge.Judged;
import logaudit.robots.RobotsPath;

/** Search crawlers that the server turns away from URLs which robots.txt allows them. */
public final class Refusals extends TextCheck<Refusals> {
  private static final long serialVersionUID = 1;
  private static final int MIN_REFUSED = 3;
  private static final double MIN_REFUSED_SHARE = 0.05;

  /** Where no browser tried the same URLs, a few refusals may be pages that are closed to all. */
  private static final double SHARE_WITHOUT_WITNESS = 0.25;

  private final PerRow<Refused> rows = new PerRow<>();
  private long browsers;
  private long browsersServed;
  private long browsersTurnedAway;

  // What is known of the current URL.
  private final transient List<Refused> refusedHere = new ArrayList<>();
  private transient byte[] target = {};
  private transient boolean browserServedHere;
  private transient boolean browserTurnedAwayHere;

  public Refusals() {
    super(20);
  }

  @Override
  public Whose whose() {
    return Whose.BOTH;
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    int status = judged.request.line.status;
    // A 401 asks everybody to log in.
    boolean turnedAway = HttpStatus.isRefused(status) && status != 401;
    if (judged.crawler == null) {
      browsers++;
      browsersServed += HttpStatus.isServed(status) ? 1 : 0;
      browsersTurnedAway += turnedAway ? 1 : 0;
      browserServedHere |= HttpStatus.isServed(status);
      browserTurnedAwayHere |= turnedAway;
    } else if (turnedAway
        && judged.answerable()
        && isSearch(judged.crawler.purpose())
        && judged.ruling.allowed()
        && !RobotsPath.is(judged.target())) {
      Refused refused = rows.of(judged.row(), () -> new Refused(judged.row()));
      if (refused.here++ == 0) {
        refusedHere.add(refused);
      }
      refused.examples.offer(judged);
      target = judged.target();
    }
  }

  private static boolean isSearch(Crawler.Purpose purpose) {
    return purpose == Crawler.Purpose.SEARCH || purpose == Crawler.Purpose.AI_SEARCH;
  }

  @Override
  public void endUrl(Regrouping out) {
    for (int at = 0; at < refusedHere.size(); at++) {
      Refused refused = refusedHere.get(at);
      if (browserServedHere || !browserTurnedAwayHere) {
        refused.requests += refused.here;
        refused.witnessed |= browserServedHere;
        texts.addPattern(refused.row, target, refused.here, out);
      }
      refused.here = 0;
    }
    refusedHere.clear();
    browserServedHere = false;
    browserTurnedAwayHere = false;
  }

  @Override
  public void merge(Refusals other) {
    rows.merge(other.rows);
    super.merge(other);
    browsers += other.browsers;
    browsersServed += other.browsersServed;
    browsersTurnedAway += other.browsersTurnedAway;
  }

  @Override
  public void report(Results results) {
    results
        .entries()
        .forEach(
            (row, entry) -> {
              Refused refused = rows.get(row);
              long open = entry.allowed() + entry.unjudged();
              double share = refused == null ? 0 : (double) refused.requests / Math.max(1, open);
              if (refused != null
                  && refused.requests >= MIN_REFUSED
                  && share >= (refused.witnessed ? MIN_REFUSED_SHARE : SHARE_WITHOUT_WITNESS)
                  && browsersServed > 0
                  && share > 2.0 * browsersTurnedAway / browsers) {
                report(entry, refused, open, results);
              }
            });
  }

  private void report(Report.Entry entry, Refused refused, long open, Results results) {
    Context context = results.context();
    List<TopTexts.Sum> top = texts.top(refused.row);
    boolean inTrap = results.check(Traps.class).holdsMost(top, refused.requests);
    String remedy =
        inTrap
            ? "Most lie in the crawl trap, so keep refusing them, and close the trap in robots.txt."
            : (entry.identity() == Identity.VERIFIED
                    ? "If you want these pages found, "
                    : "Make sure that it is the real crawler. If you want these pages found, ")
                + "let it through the firewall; if not, forbid them in robots.txt.";
    results.find(
        FindingCode.CRAWLER_REFUSED,
        inTrap ? Severity.INFO : Severity.WARNING,
        entry.name(),
        "The server refused "
            + entry.name()
            + " on "
            + Words.number(refused.requests)
            + " of the "
            + Words.count(open, "request")
            + " that no rule forbids it, most often for "
            + TopTexts.inWords(top, context)
            + ". See "
            + refused.examples.list(context).get(0).sources().get(0)
            + ".",
        remedy);
  }

  /** One row's refusals, without those on URLs that browsers were only ever refused too. */
  private static final class Refused implements Mergeable<Refused> {
    private static final long serialVersionUID = 1;
    final int row;
    final Examples examples = new Examples();
    long requests;
    long here;

    /** A browser was served one of those URLs. */
    boolean witnessed;

    Refused(int row) {
      this.row = row;
    }

    @Override
    public void merge(Refused other) {
      examples.merge(other.examples);
      requests += other.requests;
      witnessed |= other.witnessed;
    }
  }
}
