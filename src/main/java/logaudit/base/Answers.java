package logaudit.base;

import java.io.Serializable;

/**
 * How a server answered one crawler for some time. Every command tells from two of these whether a
 * block works, and what it has saved.
 *
 * @param bytes sent for all that was {@code asked}
 */
public record Answers(long asked, long served, long refused, long bytes, long millis)
    implements Serializable {
  /** Ten in a row are no accident, and a block that began a little late still passes. */
  private static final int REFUSALS_PER_CHANCE = 10;

  /** A rate limit serves again within the hour. A block does not. */
  private static final long MIN_MILLIS = 3_600_000;

  /** It was served before, and is now turned away. Its usual share of refusals shows nothing. */
  public boolean nowRefused(Answers before) {
    return before.served > 0
        && millis >= MIN_MILLIS
        && (double) refused * (before.asked - before.refused) / before.asked
            >= REFUSALS_PER_CHANCE * (served + 1);
  }

  /**
   * What a crawler that is {@link #nowRefused} would have been sent, less what it was. Asking
   * faster than before, as one that retries does, saves nothing more.
   */
  public long bytesSaved(Answers before) {
    double sizeNow = (double) bytes / asked;
    double savedEach = (before.bytes - sizeNow * before.asked) / (before.asked - before.refused);
    double atOldRate = (double) before.asked * millis / Math.max(1, before.millis);
    return Math.max(0, Math.round(savedEach * Math.min((double) asked, atOldRate)));
  }
}
