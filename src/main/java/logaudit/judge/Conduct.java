package logaudit.judge;

import java.time.Duration;
import java.util.Arrays;
import logaudit.base.Hashes;
import logaudit.base.Mergeable;
import logaudit.base.Times;
import logaudit.dedup.Line;

/**
 * What addresses did that bears on their role. Each fact is about one UTC day or less, so no time
 * range can change it, and about one address, so no caller can change another's.
 */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class Conduct implements Mergeable<Conduct> {

  /** Probes are weighed in a slot of this length and the two beside it. */
  public static final long SLOT = Duration.ofMinutes(5).toMillis();

  /** Each is about an address, a period, and where it says so a name. */
  public enum Fact {
    /** Under this name it read robots.txt or walked many pages, on this day. */
    CRAWLED(Times.DAY),
    /** It probed in this slot or beside it: under this name, or under any. */
    PROBED(SLOT),
    /** It did, and was served too few pages meanwhile to be a crawler that met bad links. */
    SCANNED(SLOT),
    /** Many browsers' requests came from it on this day, so it is a proxy that nobody named. */
    RELAYED(Times.DAY);

    private final long period;

    Fact(long period) {
      this.period = period;
    }

    private long key(long client, long name, long time) {
      return Hashes.of(Hashes.of(Hashes.of(client, ordinal()), name), Math.floorDiv(time, period));
    }
  }

  public static final long ANY_NAME = 0;

  private long[] keys = {};
  private int size;

  public void add(Fact fact, long client, long name, long time) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, Math.max(16, size + size / 2));
    }
    keys[size++] = fact.key(client, name, time);
  }

  @Override
  public void merge(Conduct other) {
    keys = Arrays.copyOf(keys, size + other.size);
    System.arraycopy(other.keys, 0, keys, size, other.size);
    size = keys.length;
  }

  /** Call it once all are in, before any is looked up. */
  public Conduct sorted() {
    Arrays.sort(keys, 0, size);
    return this;
  }

  boolean holds(Fact fact, long client, long name, long time) {
    return Arrays.binarySearch(keys, 0, size, fact.key(client, name, time)) >= 0;
  }

  /** A bot's name as a number that does not depend on which bots the log has. */
  public static long nameOf(Line line) {
    return line.claim >= 0 ? line.claim + 1L : Hashes.of(line.claimedName);
  }
}
