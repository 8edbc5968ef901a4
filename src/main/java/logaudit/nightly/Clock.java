package logaudit.nightly;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.nightly.store.Facts.Fact;
import logaudit.nightly.store.Store;

/** The time of a run. The machine's clock can be wrong by years, so the logs check its word. */
final class Clock {
  /** A quiet site can be silent for a weekend. After longer, its logs no longer run on. */
  private static final long BREAK = Duration.ofDays(2).toMillis();

  /**
   * No site is quiet for over a month: lines that follow so long a silence may have been stamped by
   * a clock that jumped.
   */
  private static final long JUMP = Duration.ofDays(31).toMillis();

  /** They are believed after a week, in which somebody would have noticed such a clock. */
  private static final long PROBATION = Duration.ofDays(7).toMillis();

  private final Store store;
  private final long now;

  private Clock(Store store, long now) {
    this.store = store;
    this.now = now;
  }

  /** Call it before new lines are stored. It takes back the times that a clock ahead has left. */
  static Clock start(Store store, Instant said) {
    long claimed = said.toEpochMilli();
    long previous = store.facts.time(Fact.LAST_RUN).orElse(claimed);
    Clock clock =
        new Clock(store, claimed >= previous ? claimed : settle(store, claimed, previous));
    if (clock.now < previous) {
      clock.rewind(claimed);
    }
    store.facts.setIfAbsent(Fact.FIRST_RUN, Math.min(previous, clock.now));
    store.facts.set(Fact.LAST_RUN, clock.now);
    return clock;
  }

  /** The clock has gone back, so this run or the last had it wrong. */
  private static long settle(Store store, long claimed, long previous) {
    TimeRange disputed = new TimeRange(claimed, previous);
    TimeRange earlier = new TimeRange(TimeRange.ALL.from(), claimed);
    if (store.days.logged(disputed).size() > Math.max(1, store.days.logged(earlier).size())) {
      return previous;
    }
    // Lines that were already read, and run on from the claimed time, lie in the past.
    long reached = claimed;
    for (long quarter : store.blocks.quarters(disputed)) {
      if (quarter - reached <= BREAK) {
        reached = Math.min(previous, quarter + Times.QUARTER_HOUR);
      }
    }
    return reached;
  }

  private void rewind(long claimed) {
    List<Long> before = store.blocks.quarters(new TimeRange(TimeRange.ALL.from(), claimed));
    long notBefore = before.isEmpty() ? claimed : before.get(before.size() - 1);
    store.robots.rewind(notBefore, now);
    store.outages.rewind(now);
    for (Fact fact : List.of(Fact.FIRST_RUN, Fact.LAST_GROWTH, Fact.OLD_NEWS_UNTIL)) {
      store.facts.time(fact).ifPresent(time -> store.facts.set(fact, Math.min(time, now)));
    }
    store.days.dirty(notBefore, now);
  }

  long now() {
    return now;
  }

  LocalDate today() {
    return store.days.dayOf(now);
  }

  /** A later day waits for its report. Tomorrow does not, as a log's zone or clock may be off. */
  LocalDate lastDayDue() {
    return today().plusDays(1);
  }

  /** The latest time, up to now, that the logs bear out. Empty while they hold no earlier line. */
  Optional<Long> borneOut() {
    List<Long> quarters = store.blocks.quarters(new TimeRange(TimeRange.ALL.from(), now));
    if (quarters.isEmpty()) {
      return Optional.empty();
    }
    long firstRun = store.facts.time(Fact.FIRST_RUN).orElse(now);
    long newest = quarters.get(quarters.size() - 1);
    long believed = newest;
    for (int at = quarters.size() - 1; at > 0 && quarters.get(at) > newest - PROBATION; at--) {
      if (quarters.get(at) - Math.max(quarters.get(at - 1), firstRun) > JUMP) {
        believed = quarters.get(at - 1);
      }
    }
    return Optional.of(believed);
  }
}
