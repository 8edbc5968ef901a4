package logaudit.log.field;

import logaudit.base.Address;
import logaudit.base.Bytes;
import logaudit.base.net.AddressRanges;
import logaudit.log.line.LogLine;

/**
 * Finds the real client. Each proxy appends the address that it saw, and the client can write
 * anything before that, so the chain is read from the right and only past proxies we trust.
 */
public final class ClientFinder {
  public final AddressParser address = new AddressParser();

  private final LogLine line;
  private final AddressRanges trusted;
  private final AddressRanges cdns;

  ClientFinder(LogLine line, ReadSettings settings) {
    this.line = line;
    this.trusted = settings.trustedProxies();
    this.cdns = settings.cdns();
  }

  /** The peer is the address that was parsed last. */
  public void parsedPeer() {
    peer(address.high, address.low);
  }

  public void peer(long high, long low) {
    line.clientHigh = high;
    line.clientLow = low;
    line.peerIsProxy = isProxy(high, low);
    line.clientUnknown = line.peerIsProxy;
  }

  /** The client field: an address, a name, a dash, or a forwarded list logged in their place. */
  public void peer(byte[] bytes, int from, int to) {
    if (address.ipv4(bytes, from, to) == to) {
      parsedPeer();
      return;
    }
    int comma = Bytes.findLast(bytes, from, to, ',');
    int start = Bytes.skipSpaces(bytes, comma + 1, to);
    if (address.parse(bytes, start, to) || followsFileName(bytes, start, to)) {
      parsedPeer();
    } else if (Bytes.isAbsent(bytes, start, to) || isThisMachine(bytes, start, to)) {
      line.clientHigh = 0;
      line.clientLow = 0;
      line.peerIsProxy = !Bytes.isAbsent(bytes, start, to);
      line.clientUnknown = true;
    } else {
      line.clientName.set(bytes, start, to);
      line.clientHigh = Address.OPAQUE;
      line.clientLow = hash(bytes, start, to);
      line.peerIsProxy = false;
      line.clientUnknown = false;
    }
    if (comma > from) {
      forwarded(bytes, from, comma);
    }
  }

  /** An X-Forwarded-For list. Call it after the peer. */
  public void forwarded(byte[] bytes, int from, int to) {
    boolean believed =
        from < to
            && ((line.clientUnknown && line.peerIsProxy)
                || cdns.contains(line.clientHigh, line.clientLow));
    for (int end = to; end > from; ) {
      int start = end;
      while (start > from && !isSeparator(bytes[start - 1])) {
        start--;
      }
      if (start < end && !address.parse(bytes, start, end)) {
        return;
      }
      if (start < end && believed) {
        line.clientHigh = address.high;
        line.clientLow = address.low;
        line.peerIsProxy = true;
        line.clientUnknown =
            isProxy(address.high, address.low) || cdns.contains(address.high, address.low);
        believed = line.clientUnknown;
      } else if (start < end && !isProxy(address.high, address.low)) {
        line.forwardedHigh = address.high;
        line.forwardedLow = address.low;
      }
      end = start - 1;
    }
  }

  /** Given several files, grep writes access.log:192.0.2.1, with a line number if asked. */
  private boolean followsFileName(byte[] bytes, int from, int to) {
    for (int colon = Bytes.find(bytes, from, to, ':');
        colon < to;
        colon = Bytes.find(bytes, colon + 1, to, ':')) {
      // Public IPv6 addresses lie in 2000::/3, which tells their first group from a line number.
      if (address.parse(bytes, colon + 1, to)
          && (Address.isIpv4(address.high, address.low) || address.high >>> 61 == 1)) {
        return true;
      }
    }
    return false;
  }

  // IIS writes a plus for each space.
  private static boolean isSeparator(byte value) {
    return value == ',' || value == ' ' || value == '+';
  }

  private static boolean isThisMachine(byte[] bytes, int from, int to) {
    return Bytes.startsWith(bytes, from, to, "unix:")
        || Bytes.startsWith(bytes, from, to, "localhost");
  }

  private boolean isProxy(long high, long low) {
    return Address.isPrivate(high, low) || trusted.contains(high, low);
  }

  // FNV-1a: the same on every run and machine.
  private static long hash(byte[] bytes, int from, int to) {
    long hash = 0xcbf29ce484222325L;
    for (int at = from; at < to; at++) {
      hash = (hash ^ (bytes[at] & 0xff)) * 0x100000001b3L;
    }
    return hash;
  }
}
