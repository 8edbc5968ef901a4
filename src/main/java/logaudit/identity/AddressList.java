package logaudit.identity;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import logaudit.base.net.AddressRanges;

/**
 * The addresses that an operator published for a crawler.
 *
 * @param dates when it is known to have been in force: its creation, and our download of it
 */
record AddressList(AddressRanges ranges, List<Instant> dates) implements Serializable {
  static final Duration REACH = Duration.ofDays(30);

  /** Lists change, so one speaks only for requests near one of its dates. */
  boolean speaksFor(long epochMillis) {
    for (Instant date : dates) {
      if (Math.abs(epochMillis - date.toEpochMilli()) <= REACH.toMillis()) {
        return true;
      }
    }
    return false;
  }
}
