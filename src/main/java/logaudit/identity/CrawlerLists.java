package logaudit.identity;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import logaudit.base.net.AddressBlock;
import logaudit.base.net.AddressRanges;
import logaudit.crawler.Crawler;
import org.jspecify.annotations.Nullable;

/** The address lists that bear on one crawler, and what they say of a request. Immutable. */
final class CrawlerLists implements Serializable {
  /** A crawler goes on using a block for a while after its list drops it. */
  private static final long GRACE = Duration.ofDays(90).toMillis();

  /** Longer than this before a list's first date, being off it means nothing. */
  private static final long DOUBT_REACH = Duration.ofDays(365).toMillis();

  private final BuiltInList[] builtIn;
  private final @Nullable AddressList own;
  private final BuiltInList[] operatorsBuiltIn;
  private final AddressList[] operatorsOwn;

  /** The built-in lists copy every list that the crawler publishes, so they can deny. */
  private final boolean builtInIsWhole;

  /** When {@link #own} took over from the built-in lists, whose last blocks then count as gone. */
  private final long handover;

  /**
   * @param own from the cache or from --ranges
   * @param operatorsOwn such lists of all the operator's crawlers
   */
  CrawlerLists(Crawler crawler, @Nullable AddressList own, List<AddressList> operatorsOwn) {
    List<BuiltInList> confirming = new ArrayList<>();
    List<BuiltInList> operators = new ArrayList<>();
    List<String> mirrored = new ArrayList<>();
    Instant end = Instant.EPOCH;
    for (BuiltInList list : BuiltInList.ALL) {
      if (list.confirms(crawler)) {
        confirming.add(list);
        mirrored.addAll(list.mirrors());
        end = list.until().isAfter(end) ? list.until() : end;
      }
      if (list.confirms(crawler) || list.sharesOperatorWith(crawler)) {
        operators.add(list);
      }
    }
    this.builtIn = confirming.toArray(new BuiltInList[0]);
    this.own = own;
    this.operatorsBuiltIn = operators.toArray(new BuiltInList[0]);
    this.operatorsOwn = operatorsOwn.toArray(new AddressList[0]);
    this.builtInIsWhole = !mirrored.isEmpty() && mirrored.containsAll(crawler.rangeUrls());
    this.handover = own == null ? AddressList.STILL_LISTED : own.firstSeenAfter(end);
  }

  /**
   * Until when the address counts as listed: the greatest long for ever, and the least for never.
   */
  long confirmsUntil(long high, long low) {
    long until = own == null ? AddressList.NEVER_LISTED : own.listedUntil(high, low);
    for (int at = 0; at < builtIn.length && until != AddressList.STILL_LISTED; at++) {
      until = Math.max(until, Math.min(builtIn[at].addresses().listedUntil(high, low), handover));
    }
    return until == AddressList.NEVER_LISTED || until == AddressList.STILL_LISTED
        ? until
        : until + GRACE;
  }

  /** What the lists make of an address that they do not confirm. */
  Identity ofUnconfirmed(long high, long low, long time) {
    long first = own == null ? Long.MAX_VALUE : own.firstKnown();
    boolean ownDenies = own != null && own.isKnownAt(time);
    boolean builtInDenies = builtInIsWhole;
    for (BuiltInList list : builtIn) {
      // The address may be on any one of them, so each must cover the request.
      builtInDenies &= list.addresses().isKnownAt(time) || list.mirrors().isEmpty();
      first = Math.min(first, list.addresses().firstKnown());
    }
    if ((ownDenies || builtInDenies) && !wasEverOperators(high, low)) {
      return Identity.IMPOSTOR;
    }
    return time + DOUBT_REACH >= first ? Identity.UNVERIFIABLE : Identity.CLAIMED;
  }

  /** Whether every list ends before this time. */
  boolean areOlderThan(long time) {
    return (own == null || own.lastKnown() < time)
        && Stream.of(builtIn).allMatch(list -> list.addresses().lastKnown() < time);
  }

  boolean wasEverOperators(long high, long low) {
    for (BuiltInList list : operatorsBuiltIn) {
      if (list.addresses().listedUntil(high, low) != AddressList.NEVER_LISTED) {
        return true;
      }
    }
    for (AddressList list : operatorsOwn) {
      if (list.listedUntil(high, low) != AddressList.NEVER_LISTED) {
        return true;
      }
    }
    return false;
  }

  boolean holdsExamples() {
    return own != null && own.holdsExamples();
  }

  /** Empty where no list can deny. */
  Optional<OperatorBlocks> operatorBlocks() {
    List<Instant> dates = new ArrayList<>();
    if (own != null) {
      dates.add(own.lastSeen());
    }
    if (builtInIsWhole) {
      List.of(builtIn).forEach(list -> dates.add(list.until()));
    }
    if (dates.isEmpty()) {
      return Optional.empty();
    }
    Instant date = Collections.max(dates);
    long since = date.toEpochMilli() - GRACE;
    List<AddressBlock> blocks = new ArrayList<>();
    for (BuiltInList list : operatorsBuiltIn) {
      blocks.addAll(list.addresses().blocksListedSince(since));
    }
    for (AddressList list : operatorsOwn) {
      blocks.addAll(list.blocksListedSince(since));
    }
    return Optional.of(new OperatorBlocks(new AddressRanges(blocks).blocks(), date));
  }
}
