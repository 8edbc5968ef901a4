package logaudit.base;

import java.util.Arrays;

/** Where each name=value of a target's query stands. One thread uses it for target after target. */
public final class QueryTerms {
  /** No real URL has more, and each costs a look-up. */
  private static final int MAX_TERMS = 32;

  private final int[] starts = new int[MAX_TERMS];
  private final int[] equalsSigns = new int[MAX_TERMS];
  private final int[] ends = new int[MAX_TERMS];
  private byte[] target = {};
  private int size;

  public void read(byte[] bytes, int from, int to) {
    target = bytes;
    size = 0;
    for (int start = Targets.pathEnd(bytes, from, to) + 1; start < to && size < MAX_TERMS; ) {
      int end = Targets.find(bytes, '&', start, to);
      int equalsSign = Targets.find(bytes, '=', start, end);
      if (equalsSign > start) {
        starts[size] = start;
        equalsSigns[size] = equalsSign;
        ends[size++] = end;
      }
      start = end + 1;
    }
  }

  public int size() {
    return size;
  }

  public int start(int term) {
    return starts[term];
  }

  /** Where its name ends, which is its end if it has no value. */
  public int equalsSign(int term) {
    return equalsSigns[term];
  }

  public int end(int term) {
    return ends[term];
  }

  /** An earlier term has the same name. */
  public boolean repeatsName(int term) {
    for (int earlier = 0; earlier < term; earlier++) {
      if (Arrays.equals(
          target, starts[earlier], equalsSigns[earlier], target, starts[term], equalsSigns[term])) {
        return true;
      }
    }
    return false;
  }
}
