package logaudit.identity;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logaudit.base.Address;
import logaudit.base.net.AddressRanges;
import logaudit.crawler.Crawler;
import logaudit.crawler.Crawler.Trait;
import org.jspecify.annotations.Nullable;

/** Weighs a request's address against the gathered lists and DNS answers. Immutable. */
public final class Identities implements Serializable {
  private static final long serialVersionUID = 1;

  /** Addresses change hands, so today's denial says little about a request older than this. */
  private static final Duration DENIAL_REACH = Duration.ofDays(365);

  /** Nothing was checked: every request is {@link Identity#CLAIMED}. */
  public static final Identities UNCHECKED =
      new Identities(null, Map.of(), Map.of(), Set.of(), Instant.EPOCH, List.of());

  private final @Nullable AddressRanges cdns;
  private final Map<String, AddressList> lists;
  private final Map<Address, List<String>> hosts;
  private final Set<Address> unanswered;
  private final long deniesSince;
  private final List<String> notes;

  /**
   * @param hosts the confirmed names of each address for which DNS answered
   * @param unanswered the addresses for which it did not
   * @param asked when DNS was asked
   */
  Identities(
      @Nullable AddressRanges cdns,
      Map<String, AddressList> lists,
      Map<Address, List<String>> hosts,
      Set<Address> unanswered,
      Instant asked,
      List<String> notes) {
    this.cdns = cdns;
    this.lists = lists;
    this.hosts = hosts;
    this.unanswered = unanswered;
    this.deniesSince = asked.minus(DENIAL_REACH).toEpochMilli();
    this.notes = List.copyOf(notes);
  }

  /**
   * Weighs one request.
   *
   * @param clientUnknown the address may be a proxy's, so it can prove the claim but not refute it
   */
  public Identity of(
      Crawler crawler, long addressHigh, long addressLow, boolean clientUnknown, long epochMillis) {
    if (cdns == null) {
      return Identity.CLAIMED;
    }
    Address address = new Address(addressHigh, addressLow);
    if (!crawler.known() || isHidden(address)) {
      return Identity.UNVERIFIABLE;
    }
    Identity identity = byEvidence(crawler, address, epochMillis);
    boolean excused =
        identity == Identity.IMPOSTOR
            && (clientUnknown
                || crawler.traits().contains(Trait.USER_ADDRESSES)
                || cdns.contains(address));
    return excused ? Identity.UNVERIFIABLE : identity;
  }

  /** What was checked against what, in sentences for the report. */
  public List<String> notes() {
    return notes;
  }

  private Identity byEvidence(Crawler crawler, Address address, long epochMillis) {
    AddressList list = lists.get(crawler.name());
    boolean listed = list != null && list.ranges().contains(address);
    boolean current = list != null && list.speaksFor(epochMillis);
    if (listed && current) {
      return Identity.VERIFIED;
    }
    if (hasReverseDns(crawler, address)) {
      List<String> names = hosts.get(address);
      if (names != null) {
        for (String name : names) {
          if (ReverseDns.isUnder(name, crawler.rdnsSuffixes())) {
            return Identity.VERIFIED;
          }
        }
        boolean refuted = !listed && (current || epochMillis >= deniesSince);
        return refuted ? Identity.IMPOSTOR : Identity.UNVERIFIABLE;
      }
      if (unanswered.contains(address)) {
        return Identity.UNVERIFIABLE;
      }
    }
    return current ? Identity.IMPOSTOR : Identity.UNVERIFIABLE;
  }

  static boolean hasReverseDns(Crawler crawler, Address address) {
    return !crawler.rdnsSuffixes().isEmpty()
        && (Address.isIpv4(address.high(), address.low())
            || !crawler.traits().contains(Trait.NO_IPV6_RDNS));
  }

  /** Private, hashed or missing, or masked as anonymisers do it: by zeroing the end. */
  static boolean isHidden(Address address) {
    long end = Address.isIpv4(address.high(), address.low()) ? address.low() & 0xff : address.low();
    return end == 0 || !address.isIp() || address.isPrivate();
  }
}
