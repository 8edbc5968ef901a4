package logaudit.judge;

import java.util.ArrayList;
import java.util.List;
import logaudit.base.Mergeable;
import logaudit.base.Words;

/** Counts the crawler requests that a study of one site passes over. */
public final class LeftOut implements Mergeable<LeftOut> {
  private static final long serialVersionUID = 1;

  private long otherHosts;
  private long notCrawlers;

  /** For a request that does not {@linkplain RulesByCrawler#counts count}. */
  public void add(Judged judged, int site) {
    if (judged.crawler != null && RulesByCrawler.isTo(judged, site)) {
      notCrawlers++;
    } else if (judged.crawler != null) {
      otherHosts++;
    }
  }

  @Override
  public void merge(LeftOut other) {
    otherHosts += other.otherHosts;
    notCrawlers += other.notCrawlers;
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (otherHosts > 0) {
      notes.add("Left out: " + Words.count(otherHosts, "crawler request") + " to other hosts.");
    }
    if (notCrawlers > 0) {
      notes.add(
          "Left out: "
              + Words.count(notCrawlers, "request")
              + " by impostors, tools and scanners.");
    }
    return notes;
  }
}
