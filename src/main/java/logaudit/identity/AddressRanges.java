package logaudit.identity;

import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import logaudit.base.Address;

/** A set of CIDR blocks, with a look-up that is quick enough for every request. Immutable. */
final class AddressRanges implements Serializable {
  private static final long serialVersionUID = 1;

  // By default the library also reads "7", "1.2.3" and "*" as addresses.
  private static final IPAddressStringParameters STRICT =
      new IPAddressStringParameters.Builder()
          .allowEmpty(false)
          .allowAll(false)
          .allowSingleSegment(false)
          .allowPrefixOnly(false)
          .allowMask(false)
          .allow_inet_aton(false)
          .setRangeOptions(RangeParameters.NO_RANGE)
          .toParams();

  private final TreeMap<Address, Address> lastByFirst = new TreeMap<>();

  AddressRanges(Collection<IPAddress> blocks) {
    // Blocks nest or lie apart, so taking the widest first leaves no overlap.
    List<IPAddress> widestFirst =
        blocks.stream().sorted((a, b) -> b.getCount().compareTo(a.getCount())).toList();
    for (IPAddress block : widestFirst) {
      Address first = Address.of(block.getLower());
      if (!contains(first)) {
        lastByFirst.put(first, Address.of(block.getUpper()));
      }
    }
  }

  /** One address, or the whole block that a prefix length names. */
  static Optional<IPAddress> block(String text) {
    return Optional.ofNullable(new IPAddressString(text, STRICT).getAddress())
        .map(address -> address.isPrefixed() ? address.toPrefixBlock() : address);
  }

  boolean contains(Address address) {
    Map.Entry<Address, Address> range = lastByFirst.floorEntry(address);
    return range != null && address.compareTo(range.getValue()) <= 0;
  }
}
