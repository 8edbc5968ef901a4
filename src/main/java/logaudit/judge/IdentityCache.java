package logaudit.judge;

import logaudit.crawler.Crawler;
import logaudit.dedup.Line;
import logaudit.identity.Identities;
import logaudit.identity.Identity;
import org.jspecify.annotations.Nullable;

/** One thread's recent identities. A crawler comes from few addresses, and lists seldom change. */
final class IdentityCache {
  private static final int SLOTS = 1 << 14;

  private record Known(long high, long low, int claim, Identities.Lasting answer) {}

  private final Identities identities;
  private final @Nullable Known[] recent = new Known[SLOTS];

  IdentityCache(Identities identities) {
    this.identities = identities;
  }

  Identity of(Crawler crawler, Line line, long time) {
    if (line.claim >= 0) {
      int slot = (int) (line.client + line.claim) & (SLOTS - 1);
      Known known = recent[slot];
      if (known == null
          || known.low != line.clientLow
          || known.high != line.clientHigh
          || known.claim != line.claim) {
        known =
            new Known(
                line.clientHigh,
                line.clientLow,
                line.claim,
                identities.lasting(crawler, line.clientHigh, line.clientLow));
        recent[slot] = known;
      }
      if (time <= known.answer.until()) {
        return known.answer.identity();
      }
    }
    return identities.of(crawler, line.clientHigh, line.clientLow, line.clientUnknown, time);
  }
}
