package logaudit.crawler;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;

/** The addresses that an operator published for a crawler, as of one date. */
record AddressList(AddressRanges ranges, Instant date) implements Serializable {
  static final Duration REACH = Duration.ofDays(30);

  /** Lists change, so one speaks only for requests near its date. */
  boolean speaksFor(long epochMillis) {
    return Math.abs(epochMillis - date.toEpochMilli()) <= REACH.toMillis();
  }
}
