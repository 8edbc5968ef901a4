package logaudit.base;

import java.io.Serializable;
import java.util.Arrays;

/** A set of numbers that is filled and emptied millions of times, and so allocates nothing. */
public final class LongSet implements Serializable {
  private long[] members = new long[8];

  /** Open addressing. A slot holds an index of {@link #members} plus one. */
  private int[] slots = new int[16];

  private int size;

  /** A bit for the last six of each member's, which rules out most strangers of a small set. */
  private long endings;

  public int size() {
    return size;
  }

  /** The members keep the order in which they came. */
  public long get(int index) {
    return members[index];
  }

  /** -1 if it is no member. */
  public int indexOf(long value) {
    return slots[slotOf(value)] - 1;
  }

  public boolean contains(long value) {
    return (endings >>> value & 1) != 0 && indexOf(value) >= 0;
  }

  public void addAll(LongSet other) {
    for (int at = 0; at < other.size; at++) {
      add(other.members[at]);
    }
  }

  /** Returns its index. */
  public int add(long value) {
    int slot = slotOf(value);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    members[size++] = value;
    endings |= 1L << value;
    slots[slot] = size;
    if (size == members.length) {
      members = Arrays.copyOf(members, 2 * size);
      slots = new int[4 * size];
      for (int at = 0; at < size; at++) {
        slots[slotOf(members[at])] = at + 1;
      }
    }
    return size - 1;
  }

  public void clear() {
    endings = 0;
    // The latest first, so that each is still found.
    while (size > 0) {
      slots[slotOf(members[--size])] = 0;
    }
  }

  private int slotOf(long value) {
    int mask = slots.length - 1;
    int slot = (int) ((value * 0x9e37_79b9_7f4a_7c15L) >>> 40) & mask;
    while (slots[slot] != 0 && members[slots[slot] - 1] != value) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
