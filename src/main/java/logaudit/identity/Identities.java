package logaudit.identity;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import logaudit.base.net.AddressRanges;
import logaudit.base.net.SpecialAddresses;
import logaudit.crawler.Crawler;
import logaudit.crawler.Crawler.Trait;
import logaudit.identity.DnsAnswers.Answer;

/** Weighs a request's address against the gathered lists and DNS answers. Immutable. */
public final class Identities implements Serializable {
  /** An identity, and the last moment for which it holds. */
  public record Lasting(Identity identity, long until) {
    static final Lasting CLAIMED = new Lasting(Identity.CLAIMED, Long.MAX_VALUE);
    static final Lasting VERIFIED = new Lasting(Identity.VERIFIED, Long.MAX_VALUE);
  }

  private final AddressRanges cdns;
  private final Map<String, CrawlerLists> listsByCrawler;
  private final DnsAnswers dns;
  private final List<String> notes;

  Identities(
      AddressRanges cdns,
      Map<String, CrawlerLists> listsByCrawler,
      DnsAnswers dns,
      List<String> notes) {
    this.cdns = cdns;
    this.listsByCrawler = listsByCrawler;
    this.dns = dns;
    this.notes = List.copyOf(notes);
  }

  /**
   * Weighs one request.
   *
   * @param clientUnknown the address may be a proxy's, so it can prove the claim but not refute it
   */
  public Identity of(Crawler crawler, long high, long low, boolean clientUnknown, long time) {
    Lasting lasting = lasting(crawler, high, low);
    CrawlerLists lists = listsByCrawler.get(crawler.name());
    if (lists == null || time <= lasting.until) {
      return lasting.identity;
    }
    if (clientUnknown || isBeyondDoubt(lists, high, low)) {
      return Identity.CLAIMED;
    }
    Answer answer = dns.of(crawler, high, low);
    Identity identity = lists.ofUnconfirmed(high, low, time);
    if (answer == Answer.DENIED && identity != Identity.IMPOSTOR) {
      boolean settled = dns.speaksFor(time) && !lists.wasEverOperators(high, low);
      identity = settled ? Identity.IMPOSTOR : Identity.UNVERIFIABLE;
    }
    boolean excused = answer == Answer.NO_ANSWER || crawler.traits().contains(Trait.USER_ADDRESSES);
    return identity == Identity.IMPOSTOR && excused ? Identity.UNVERIFIABLE : identity;
  }

  /** What is known of an address for all the requests up to some time, which may be none. */
  public Lasting lasting(Crawler crawler, long high, long low) {
    // A name keeps its hash, so this look-up reads none of its text.
    CrawlerLists lists = crawler.known() ? listsByCrawler.get(crawler.name()) : null;
    if (lists == null || SpecialAddresses.isHidden(high, low)) {
      return Lasting.CLAIMED;
    }
    long until = lists.confirmsUntil(high, low);
    if (until == Long.MAX_VALUE || dns.of(crawler, high, low) == Answer.CONFIRMED) {
      return Lasting.VERIFIED;
    }
    return until == Long.MIN_VALUE && isBeyondDoubt(lists, high, low)
        ? Lasting.CLAIMED
        : new Lasting(Identity.VERIFIED, until);
  }

  private boolean isBeyondDoubt(CrawlerLists lists, long high, long low) {
    // Only made-up evidence can speak against a made-up address.
    boolean madeUp =
        SpecialAddresses.isExample(high, low) && !lists.holdsExamples() && !dns.confirmsExamples();
    return madeUp || cdns.contains(high, low);
  }

  /** Whether a newer list could settle this crawler's unverifiable request. */
  public boolean needsUpdate(Crawler crawler, long time) {
    CrawlerLists lists = listsByCrawler.get(crawler.name());
    return lists != null && !crawler.rangeUrls().isEmpty() && lists.areOlderThan(time);
  }

  /** Empty where no list can show that an address is not the crawler's. */
  public Optional<OperatorBlocks> operatorBlocks(Crawler crawler) {
    CrawlerLists lists = listsByCrawler.get(crawler.name());
    return lists == null || crawler.traits().contains(Trait.USER_ADDRESSES)
        ? Optional.empty()
        : lists.operatorBlocks();
  }

  /** What was checked against what, in sentences for the report. */
  public List<String> notes() {
    return notes;
  }
}
