package logaudit.judge;

import logaudit.crawler.Crawler;
import logaudit.dedup.Line;
import logaudit.identity.Identity;
import logaudit.robots.RobotsPath;

/** One request for /robots.txt. {@code layer} tells the server layers apart, whose sizes differ. */
public record Fetch(Crawler crawler, long time, int status, long size, long layer, long position) {

  /** What an impostor was told says nothing of the operator, and HEAD reads no rules. */
  public static boolean isOne(Judged judged) {
    return judged.crawler != null
        && judged.identity != Identity.IMPOSTOR
        && judged.request.line.method.equals(Line.GET)
        && RobotsPath.is(judged.target());
  }

  /** Sibling crawlers share one cached copy, so a fetch by one counts for all. */
  public static String operatorOf(Crawler crawler) {
    return crawler.operator().isEmpty() ? crawler.name() : crawler.operator();
  }

  boolean isOutage() {
    return status / 100 == 5 || status == 429;
  }

  // nginx's 499 says only that the client left.
  boolean isRefusal() {
    return status / 100 == 4 && status != 429 && status != 499;
  }
}
