package logaudit.judge.delivery;

import java.io.Serializable;
import logaudit.crawler.Crawler;

/** A crawler as a reader of robots.txt. */
public record Reader(Crawler crawler, boolean verified) implements Serializable {
  String operator() {
    return crawler.operatorOrName();
  }

  /** Anybody can send a name, so what a mere claim was told says nothing of the real crawler. */
  boolean learnsFrom(Reader other) {
    return operator().equals(other.operator()) && (other.verified || !verified);
  }
}
