package logaudit.fleet;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.Set;
import logaudit.base.TimeRange;

/**
 * A group of callers of which almost none showed a sign of a person.
 *
 * @param key a kind of URL, or a header's hash
 * @param people the few callers that did, in order
 * @param kinds the kinds of URL that the others mostly fetched; {@code headers} likewise
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and compared by key.
record Suspect(
    Fleet.Basis basis,
    long key,
    long callers,
    long[] people,
    long pages,
    TimeRange active,
    Set<Long> kinds,
    Set<Long> headers)
    implements Serializable, Comparable<Suspect> {
  /** The same on any day and in any log. */
  String id() {
    return (basis == Fleet.Basis.URLS ? "u" : "h") + HexFormat.of().toHexDigits(key, 6);
  }

  /** Whether the two are one program: on other URLs, or under another header. */
  boolean actsWith(Suspect other) {
    if (basis == Fleet.Basis.URLS || other.basis == Fleet.Basis.URLS) {
      return shareMost(headers, other.headers) && overlap(other) >= 0.5;
    }
    // A program that rotates its headers spreads the same work evenly over them.
    return shareMost(kinds, other.kinds)
        && overlap(other) >= 0.8
        && isWithin(3, (double) callers / other.callers)
        && isWithin(1.5, (double) pages / callers / other.pages * other.callers);
  }

  private static boolean shareMost(Set<Long> one, Set<Long> other) {
    return 2 * one.stream().filter(other::contains).count()
        >= Math.max(1, Math.min(one.size(), other.size()));
  }

  /** The time that both were active, as a share of the time that either was. */
  private double overlap(Suspect other) {
    return (double)
            (Math.min(active.to(), other.active.to())
                - Math.max(active.from(), other.active.from()))
        / (Math.max(active.to(), other.active.to()) - Math.min(active.from(), other.active.from()));
  }

  private static boolean isWithin(double factor, double ratio) {
    return ratio <= factor && ratio * factor >= 1;
  }

  /** The busiest comes first. */
  @Override
  public int compareTo(Suspect other) {
    return pages != other.pages ? Long.compare(other.pages, pages) : Long.compare(key, other.key);
  }
}
