package logaudit.probe;

import java.net.URI;
import java.util.List;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.base.web.Web;
import logaudit.base.web.WebResponse;
import logaudit.base.web.WebTrail;
import logaudit.probe.Probe.Effect;
import logaudit.probe.Probe.Hop;
import logaudit.probe.Probe.Robots;
import logaudit.robots.RobotsFile;
import logaudit.robots.WrongContent;
import logaudit.verdict.CrawlerRules;
import logaudit.verdict.Explanation;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The robots.txt of one scheme, host and port, as it was served to one crawler.
 *
 * @param rules of an empty file unless the answer's effect is that they apply
 */
record SiteRobots(Robots answer, CrawlerRules rules, List<WebResponse> responses) {
  // More than crawlers must read, so that a rule beyond their limit is seen and called uncertain.
  private static final int SIZE_LIMIT = 4 * RobotsFile.SIZE_LIMIT;

  static SiteRobots fetch(String origin, Web web, ProbingCrawler crawler) {
    String url = origin + "/robots.txt";
    WebTrail trail = web.keeping(SIZE_LIMIT).trace(URI.create(url), Web.MAX_REDIRECTS);
    byte[] body =
        trail.arrival().filter(WebResponse::isSuccess).map(WebResponse::body).orElse(new byte[0]);
    RobotsFile file = RobotsFile.parse(body);
    return new SiteRobots(
        answer(url, trail, file), CrawlerRules.of(file, crawler.row()), trail.answers());
  }

  private static Robots answer(String url, WebTrail trail, RobotsFile file) {
    if (trail.failure() != null) {
      return new Robots(
          url, null, Effect.OUTAGE, "gave no answer (" + trail.failure().getMessage() + ")");
    }
    WebResponse last = trail.arrival().orElse(null);
    if (last == null) {
      String endless = "redirects more than five times, which counts as a missing file";
      return new Robots(url, null, Effect.ALLOWS_EVERYTHING, endless);
    }
    int status = last.status();
    String detail =
        (trail.redirects() == 0 ? "" : "redirects to " + last.url() + ", which ")
            + ("answered " + status);
    if (!last.isSuccess()) {
      boolean outage = status == 429 || status >= 500;
      return new Robots(url, status, outage ? Effect.OUTAGE : Effect.ALLOWS_EVERYTHING, detail);
    }
    String size = (last.cut() ? " with over " : " with ") + Words.size(file.size());
    String wrong = WrongContent.of(file).map(content -> " and " + content.problem()).orElse("");
    return new Robots(url, status, Effect.RULES_APPLY, detail + size + wrong);
  }

  /** Judges one URL of this site, and reports what keeps the crawler from it. */
  Hop judge(URI url, @Nullable Integer status, ProbingCrawler crawler, Remarks remarks) {
    if (answer.effect() == Effect.OUTAGE) {
      remarks.find(
          FindingCode.ROBOTS_UNREACHABLE,
          crawler.row().obeys() ? Severity.ERROR : Severity.INFO,
          "For %s, %s %s. A crawler that obeys robots.txt then stops crawling the whole site."
                  .formatted(crawler.name(), answer.url(), answer.detail())
              + " Google pauses for 12 hours, then uses its last good copy for 30 days.",
          "Make robots.txt answer 200, or 404 if there are no rules. Exempt it from rate limits.");
      return new Hop(url.toString(), status, answer, null);
    }
    Explanation why = Explanation.of(crawler.given(), url.toString(), answer.url(), rules);
    if (why.verdict() != Verdict.ALLOWED) {
      boolean sure = why.verdict() == Verdict.VIOLATION;
      remarks.find(
          FindingCode.ROBOTS_BLOCKED,
          sure ? Severity.WARNING : Severity.INFO,
          why.ruleLine(),
          "robots.txt %s %s to fetch %s (%s)%s."
                  .formatted(
                      why.verdict() == Verdict.UNCERTAIN ? "may forbid" : "forbids",
                      crawler.name(),
                      url,
                      why.rule(),
                      sure ? "" : ", but " + why.reason())
              + " The probe fetched it anyway, to see what is behind the rule.",
          "If it should be crawled, remove the rule or add a longer Allow to that group.");
    }
    return new Hop(url.toString(), status, answer, why);
  }
}
