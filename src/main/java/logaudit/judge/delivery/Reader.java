package logaudit.judge.delivery;

import java.io.Serializable;
import logaudit.crawler.Crawler;
import org.jspecify.annotations.Nullable;

/**
 * A crawler as a reader of robots.txt. Anybody can use a name that is not verified, so such a
 * reader speaks for its own network alone.
 *
 * @param network 0 if it is verified, or the log hides its address
 */
public record Reader(Crawler crawler, boolean verified, long network) implements Serializable {
  /** Those who share one copy of the file. */
  record Key(String operator, boolean verified, long network) implements Serializable {
    // Spelt out, since a record's own take 10 ms to start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && operator.equals(key.operator)
          && verified == key.verified
          && network == key.network;
    }

    @Override
    public int hashCode() {
      return (31 * operator.hashCode() + Boolean.hashCode(verified)) * 31 + Long.hashCode(network);
    }
  }

  Key key() {
    return new Key(operator(), verified, network);
  }

  String operator() {
    return crawler.operatorOrName();
  }
}
