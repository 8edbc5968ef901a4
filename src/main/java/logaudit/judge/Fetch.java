package logaudit.judge;

import logaudit.crawler.Crawler;

/** A crawler's fetch of /robots.txt. */
public final class Fetch {
  private Fetch() {}

  public static boolean isOne(Judged judged) {
    return judged.answerable() && FetchHistory.isFetch(judged);
  }

  public static String operatorOf(Crawler crawler) {
    return crawler.operatorOrName();
  }
}
