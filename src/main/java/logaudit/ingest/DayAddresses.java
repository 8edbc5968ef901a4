package logaudit.ingest;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.base.Hashes;
import logaudit.base.Mergeable;
import logaudit.base.net.SpecialAddresses;

/**
 * A sample of the public addresses in one day of one log, which shows whether they are the callers'
 * own. It counts addresses and not lines, so no caller can sway it by sending more.
 */
public final class DayAddresses implements Mergeable<DayAddresses> {

  /** More than any balancer has, and enough to tell nearly all from one in 256. */
  private static final int SAMPLE = 32;

  /** What an address in the log stands for. */
  public enum Meaning {
    CALLER,
    MASKED,
    BALANCER,
    /** It carries most browsers' lines, which a flood from one impostor would do too. */
    PERHAPS_BALANCER
  }

  // The words of an address in the sample.
  private static final int KEY = 0;
  private static final int ZEROS = 1;
  private static final int BROWSERS = 2;
  private static final int CRAWLERS = 3;
  private static final int WORDS = 4;

  /**
   * The addresses with the lowest hashes, in order. It is flat, as there is one for each log and
   * day.
   */
  private long[] sample = {};

  private long highest = Long.MAX_VALUE;

  /** A browser's line, or a listed crawler's. */
  void add(long high, long low, long client, boolean browser) {
    if (client <= highest || low == 0) {
      sample(high, low, client, browser);
    }
  }

  private void sample(long high, long low, long client, boolean browser) {
    // One operator may number a whole IPv6 network so, as Meta does, and that counts once.
    long key = low == 0 ? Hashes.of(high >>> Integer.SIZE, 0) : client;
    if (key <= highest && !SpecialAddresses.isHidden(high, low)) {
      add(key, SpecialAddresses.endsInZeros(high, low) ? 1 : 0, browser ? 1 : 0, browser ? 0 : 1);
    }
  }

  private void add(long key, long zeros, long browsers, long crawlers) {
    int at = 0;
    while (at < sample.length && sample[at + KEY] < key) {
      at += WORDS;
    }
    if (at == sample.length || sample[at + KEY] != key) {
      if (at == SAMPLE * WORDS) {
        return;
      }
      sample = size() < SAMPLE ? Arrays.copyOf(sample, sample.length + WORDS) : sample;
      System.arraycopy(sample, at, sample, at + WORDS, sample.length - at - WORDS);
      Arrays.fill(sample, at, at + WORDS, 0);
      sample[at + KEY] = key;
      highest = size() < SAMPLE ? highest : sample[sample.length - WORDS + KEY];
    }
    sample[at + ZEROS] = zeros;
    sample[at + BROWSERS] += browsers;
    sample[at + CRAWLERS] += crawlers;
  }

  private int size() {
    return sample.length / WORDS;
  }

  @Override
  public void merge(DayAddresses other) {
    long[] theirs = other.sample;
    for (int at = 0; at < theirs.length; at += WORDS) {
      add(theirs[at + KEY], theirs[at + ZEROS], theirs[at + BROWSERS], theirs[at + CRAWLERS]);
    }
  }

  /** What the sample makes of the day's addresses. */
  public record Verdicts(boolean masked, Map<Long, Meaning> balancers) implements Serializable {
    static final Verdicts CALLERS = new Verdicts(false, Map.of());

    public Meaning of(long high, long low, long client) {
      if (masked && SpecialAddresses.endsInZeros(high, low)) {
        return Meaning.MASKED;
      }
      return balancers.isEmpty() ? Meaning.CALLER : balancers.getOrDefault(client, Meaning.CALLER);
    }
  }

  Verdicts conclude() {
    long zeros = 0;
    long browsers = 0;
    long sharedBrowsers = 0;
    List<Long> shared = new ArrayList<>();
    for (int at = 0; at < sample.length; at += WORDS) {
      zeros += sample[at + ZEROS];
      browsers += sample[at + BROWSERS];
      if (sample[at + BROWSERS] > 0 && sample[at + CRAWLERS] > 0) {
        shared.add(sample[at + KEY]);
        sharedBrowsers += sample[at + BROWSERS];
      }
    }
    Map<Long, Meaning> balancers = new HashMap<>();
    if (size() < SAMPLE && 2 * sharedBrowsers > browsers) {
      Meaning meaning = shared.size() == size() ? Meaning.BALANCER : Meaning.PERHAPS_BALANCER;
      shared.forEach(key -> balancers.put(key, meaning));
    }
    return new Verdicts(2 * zeros > size(), balancers);
  }
}
