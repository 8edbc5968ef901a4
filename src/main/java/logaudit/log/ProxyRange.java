package logaudit.log;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.io.Serializable;
import logaudit.base.Address;
import logaudit.base.UserError;

/** Addresses whose word on the client is believed. Both ends are included. */
public record ProxyRange(Address first, Address last) implements Serializable {
  static ProxyRange parse(String cidr) {
    IPAddress address = cidr.isBlank() ? null : new IPAddressString(cidr.strip()).getAddress();
    IPAddress block = address != null && address.isPrefixed() ? address.toPrefixBlock() : address;
    if (block == null || !block.isSequential()) {
      throw new UserError(
          "--trusted-proxy " + cidr + " is no address or range. Write it as 203.0.113.0/24.");
    }
    return new ProxyRange(Address.of(block.getLower()), Address.of(block.getUpper()));
  }

  boolean contains(long high, long low) {
    Address address = new Address(high, low);
    return first.compareTo(address) <= 0 && address.compareTo(last) <= 0;
  }
}
