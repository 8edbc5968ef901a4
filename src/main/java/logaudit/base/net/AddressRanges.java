package logaudit.base.net;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import logaudit.base.Address;

/** A set of addresses, with a look-up that is quick enough for every line. Immutable. */
public final class AddressRanges implements Serializable {
  public static final AddressRanges NONE = new AddressRanges(List.of());

  private static final long serialVersionUID = 1;
  private static final int WORDS = 4;

  /** Blocks in order and apart, each as the halves of its first and of its last address. */
  private final long[] ends;

  public AddressRanges(Collection<AddressBlock> blocks) {
    List<AddressBlock> sorted = new ArrayList<>(blocks);
    // Blocks nest or lie apart, so taking the widest first leaves no overlap.
    sorted.sort(
        (one, other) ->
            one.first().equals(other.first())
                ? other.last().compareTo(one.last())
                : one.first().compareTo(other.first()));
    long[] kept = new long[WORDS * sorted.size()];
    int size = 0;
    for (AddressBlock block : sorted) {
      if (size == 0 || compare(block.first().high(), block.first().low(), kept, size - 2) > 0) {
        kept[size++] = block.first().high();
        kept[size++] = block.first().low();
        kept[size++] = block.last().high();
        kept[size++] = block.last().low();
      }
    }
    ends = Arrays.copyOf(kept, size);
  }

  public boolean contains(Address address) {
    return contains(address.high(), address.low());
  }

  public boolean contains(long high, long low) {
    int from = 0;
    int to = ends.length / WORDS;
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (compare(high, low, ends, WORDS * middle) < 0) {
        to = middle;
      } else {
        from = middle + 1;
      }
    }
    return from > 0 && compare(high, low, ends, WORDS * from - 2) <= 0;
  }

  private static int compare(long high, long low, long[] words, int at) {
    return high != words[at]
        ? Long.compareUnsigned(high, words[at])
        : Long.compareUnsigned(low, words[at + 1]);
  }

  /** Equal for equal sets. */
  @Override
  public String toString() {
    return Integer.toHexString(Arrays.hashCode(ends));
  }
}
