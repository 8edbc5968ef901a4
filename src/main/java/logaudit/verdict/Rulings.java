package logaudit.verdict;

import java.util.Objects;
import logaudit.robots.Rule;
import org.jspecify.annotations.Nullable;

/**
 * Reuses rulings, so that judging allocates nothing. Its size does not grow with the file, since
 * thousands of crawlers may each have one. Threads race harmlessly: a ruling is immutable.
 */
final class Rulings {
  private static final int SLOTS = 64;

  private final @Nullable Ruling[] slots = new Ruling[SLOTS];

  @SuppressWarnings("ReferenceEquality") // A miss costs less than comparing two rules.
  Ruling of(Verdict verdict, boolean allowed, Rule rule, @Nullable String reason) {
    int slot = (2 * rule.line() + (reason == null ? 0 : 1)) % SLOTS;
    Ruling kept = slots[slot];
    if (kept == null
        || kept.rule() != rule
        || kept.verdict() != verdict
        || kept.allowed() != allowed
        || !Objects.equals(kept.reason(), reason)) {
      kept = new Ruling(verdict, allowed, rule, reason);
      slots[slot] = kept;
    }
    return kept;
  }
}
