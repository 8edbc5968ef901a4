package logaudit.block;

/**
 * One caller's allowance, kept as nginx's limit_req keeps it. Each caller has its own, because
 * through a shared one a fleet would get people refused.
 */
public final class RateLimit {
  public static final int PER_MINUTE = 12;
  public static final int BURST = 30;

  private static final long MILLIS_EACH = 60_000 / PER_MINUTE;

  /** When the requests that were let through will have been paid for. */
  private long paidAt = Long.MIN_VALUE;

  /** Takes the caller's next request. A refused one costs it nothing. */
  boolean refuses(long time) {
    if (paidAt > time + BURST * MILLIS_EACH) {
      return true;
    }
    paidAt = Math.max(paidAt, time) + MILLIS_EACH;
    return false;
  }
}
