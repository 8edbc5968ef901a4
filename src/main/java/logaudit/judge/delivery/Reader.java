package logaudit.judge.delivery;

import java.io.Serializable;
import logaudit.crawler.Crawler;

/** A crawler as a reader of robots.txt. */
public record Reader(Crawler crawler, boolean verified) implements Serializable {
  String operator() {
    return crawler.operatorOrName();
  }
}
