package logaudit.base.net;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import logaudit.base.Address;

/** A set of addresses, with a look-up that is quick enough for every line. Immutable. */
public final class AddressRanges implements Serializable {
  public static final AddressRanges NONE = new AddressRanges(List.of());

  private static final int TOP_BITS = 12;

  // Blocks in order and apart: the halves of the first address, and the bits that vary.
  private final long[] highs;
  private final long[] lows;
  private final short[] freeBits;

  /** A bit for each IPv4 /12 that a block touches. Most look-ups end here. */
  private final long[] touched = new long[(1 << TOP_BITS) / Long.SIZE];

  public AddressRanges(Collection<AddressBlock> blocks) {
    List<AddressBlock> sorted = new ArrayList<>(blocks);
    // Blocks nest or lie apart, so taking the widest first leaves no overlap.
    sorted.sort(null);
    int size = 0;
    for (AddressBlock block : sorted) {
      if (size == 0 || block.first().compareTo(sorted.get(size - 1).last()) > 0) {
        sorted.set(size++, block);
      }
    }
    highs = new long[size];
    lows = new long[size];
    freeBits = new short[size];
    for (int at = 0; at < size; at++) {
      highs[at] = sorted.get(at).first().high();
      lows[at] = sorted.get(at).first().low();
      freeBits[at] = (short) sorted.get(at).freeBits();
      touch(sorted.get(at));
    }
  }

  private void touch(AddressBlock block) {
    // A short IPv6 prefix may hold all of IPv4.
    if (block.isIpv4() || block.first().high() == 0) {
      int last = block.isIpv4() ? topOf(block.last().low()) : (1 << TOP_BITS) - 1;
      for (int top = block.isIpv4() ? topOf(block.first().low()) : 0; top <= last; top++) {
        touched[top / Long.SIZE] |= 1L << top;
      }
    }
  }

  private static int topOf(long ipv4) {
    return (int) ipv4 >>> (Integer.SIZE - TOP_BITS);
  }

  public boolean contains(Address address) {
    return contains(address.high(), address.low());
  }

  public boolean contains(long high, long low) {
    return highs.length > 0 && isListed(high, low);
  }

  private boolean isListed(long high, long low) {
    int top = topOf(low);
    return (!Address.isIpv4(high, low) || (touched[top >>> 6] & (1L << top)) != 0)
        && indexOf(high, low) >= 0;
  }

  /** Whether one of the blocks holds all of this one. */
  public boolean covers(AddressBlock block) {
    int at = indexOf(block.first().high(), block.first().low());
    return at >= 0 && freeBits[at] >= block.freeBits();
  }

  private int indexOf(long high, long low) {
    int from = 0;
    int to = highs.length;
    while (from < to) {
      int middle = (from + to) >>> 1;
      int order =
          high != highs[middle]
              ? Long.compareUnsigned(high, highs[middle])
              : Long.compareUnsigned(low, lows[middle]);
      if (order < 0) {
        to = middle;
      } else {
        from = middle + 1;
      }
    }
    int at = from - 1;
    boolean inside =
        at >= 0
            && (high & ~AddressBlock.lastBits(freeBits[at] - Long.SIZE)) == highs[at]
            && (low & ~AddressBlock.lastBits(freeBits[at])) == lows[at];
    return inside ? at : -1;
  }

  /** In order and apart. A view, which takes no memory of its own. */
  public List<AddressBlock> blocks() {
    return new AbstractList<>() {
      @Override
      public AddressBlock get(int at) {
        return AddressBlock.spanning(new Address(highs[at], lows[at]), freeBits[at]);
      }

      @Override
      public int size() {
        return highs.length;
      }
    };
  }

  /** Equal for equal blocks, in every release: nightly's state holds it. */
  @Override
  public String toString() {
    long[] ends = new long[4 * highs.length];
    int size = 0;
    for (AddressBlock block : blocks()) {
      ends[size++] = block.first().high();
      ends[size++] = block.first().low();
      ends[size++] = block.last().high();
      ends[size++] = block.last().low();
    }
    return Integer.toHexString(Arrays.hashCode(ends));
  }
}
