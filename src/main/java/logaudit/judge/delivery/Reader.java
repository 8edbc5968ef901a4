package logaudit.judge.delivery;

import java.io.Serializable;
import logaudit.crawler.Crawler;

/** A crawler as a reader of robots.txt. */
public record Reader(Crawler crawler, boolean verified) implements Serializable {
  /** Sibling crawlers share one cached copy, so a fetch by one counts for all. */
  public String operator() {
    return crawler.operator().isEmpty() ? crawler.name() : crawler.operator();
  }

  /** Anybody can send a name, so what a mere claim was told says nothing of the real crawler. */
  boolean learnsFrom(Reader other) {
    return operator().equals(other.operator()) && (other.verified || !verified);
  }
}
