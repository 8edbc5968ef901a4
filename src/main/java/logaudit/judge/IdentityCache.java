package logaudit.judge;

import logaudit.crawler.Crawler;
import logaudit.dedup.Line;
import logaudit.identity.Identities;
import logaudit.identity.Identity;

/** One thread's recent identities. A crawler comes from few addresses, and lists seldom change. */
final class IdentityCache {
  private static final int SLOTS = 1 << 14;

  private static final int WORDS = 4;
  private static final Identity[] IDENTITIES = Identity.values();

  private final Identities identities;

  /**
   * For each slot an address's two halves, the claim plus one with the identity, and until when
   * that holds.
   */
  private long[] recent = {};

  IdentityCache(Identities identities) {
    this.identities = identities;
  }

  @SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
  Identity of(Crawler crawler, Line line, long time) {
    if (line.claim >= 0) {
      if (recent.length == 0) {
        recent = new long[WORDS * SLOTS];
      }
      long[] known = recent;
      int at = WORDS * ((int) (line.client + line.claim) & (SLOTS - 1));
      if (known[at] != line.clientHigh
          || known[at + 1] != line.clientLow
          || (int) known[at + 2] != line.claim + 1) {
        Identities.Lasting lasting = identities.lasting(crawler, line.clientHigh, line.clientLow);
        known[at] = line.clientHigh;
        known[at + 1] = line.clientLow;
        known[at + 2] = (long) lasting.identity().ordinal() << Integer.SIZE | (line.claim + 1);
        known[at + 3] = lasting.until();
      }
      if (time <= known[at + 3]) {
        return IDENTITIES[(int) (known[at + 2] >>> Integer.SIZE)];
      }
    }
    return identities.of(crawler, line.clientHigh, line.clientLow, line.clientUnknown, time);
  }
}
