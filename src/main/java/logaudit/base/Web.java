package logaudit.base;

import inet.ipaddr.IPAddressNetwork.IPAddressGenerator;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * The one HTTP client. It keeps no cookies and never retries. A failure to get any answer is a
 * {@link UserError}; an answer with an error status is returned.
 *
 * @param sizeLimit the most bytes of a body that are kept, after decompression
 * @param stepTimeout for connecting, and for each read
 * @param fetchTimeout for one whole fetch, redirects included
 * @param mayConnect asked about every address of a host just before connecting, so that a second
 *     DNS answer cannot slip past it
 */
public record Web(
    String userAgent,
    int sizeLimit,
    Duration stepTimeout,
    Duration fetchTimeout,
    Predicate<InetAddress> mayConnect) {

  /** RFC 9309 asks crawlers to follow five. */
  public static final int MOST_REDIRECTS = 5;

  /** What logaudit calls itself when it fetches on its own account. */
  public static final String OWN_AGENT = "logaudit";

  /** Waits 10 seconds for a step and 30 for a fetch, and connects to any address. */
  public Web(String userAgent, int sizeLimit) {
    this(userAgent, sizeLimit, Duration.ofSeconds(10), Duration.ofSeconds(30), address -> true);
  }

  /** One request. A redirect is returned, not followed. */
  public WebResponse get(URI url) {
    return new WebExchange(this, url).run(fetchTimeout);
  }

  /** Follows up to five redirects. */
  public WebResponse follow(URI url) {
    long started = System.nanoTime();
    Web web = this;
    URI next = url;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      Duration left = fetchTimeout.minusNanos(System.nanoTime() - started);
      WebResponse response = new WebExchange(web, next).run(left);
      next = response.redirect().orElse(null);
      if (next == null) {
        return response;
      }
      web = web.after(response);
    }
    throw new UserError(
        "cannot fetch " + url + ": it redirects more than five times. Give the final URL.");
  }

  /** The client for URLs that a response names: a public site cannot point to a private one. */
  public Web after(WebResponse response) {
    return response.fromPrivateAddress()
        ? this
        : new Web(userAgent, sizeLimit, stepTimeout, fetchTimeout, mayConnect.and(Web::isPublic));
  }

  /** False for an address that leads to this machine or its own network. */
  public static boolean isPublic(InetAddress address) {
    Address bits = Address.of(new IPAddressGenerator().from(address));
    // ::a.b.c.d and NAT64's 64:ff9b::a.b.c.d reach the IPv4 address inside them.
    boolean holdsIpv4 = bits.high() == 0 || bits.high() == 0x0064_ff9b_0000_0000L;
    long ipv4 = bits.low() & 0xffff_ffffL;
    if (holdsIpv4 && (ipv4 >>> 24 == 0 || Address.isPrivate(0, Address.IPV4 | ipv4))) {
      return false;
    }
    return !bits.isPrivate() && !address.isSiteLocalAddress() && !address.isMulticastAddress();
  }
}
