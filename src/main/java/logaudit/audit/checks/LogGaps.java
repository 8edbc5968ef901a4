package logaudit.audit.checks;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import logaudit.audit.result.Results;
import logaudit.base.Finding;
import logaudit.base.FindingCode;
import logaudit.base.TimeRange;
import logaudit.base.Times;
import logaudit.base.Words;
import logaudit.ingest.Coverage;
import logaudit.judge.Context;

/** Silences that this site's quiet hours do not explain, and which may be missing files. */
public final class LogGaps {
  /** A gap is this many times the silence that the site has every other day. */
  private static final int TIMES_THE_USUAL = 5;

  /** With fewer silences to compare it with, one gap would hide another. */
  private static final int MIN_RANK = 3;

  /** Seconds with requests that it must seem to have cost, going by the time on both its sides. */
  private static final int MIN_LOST = 100;

  private LogGaps() {}

  public static void report(Results results) {
    Context context = results.context;
    Coverage log = context.coverage();
    long usual = usualSilence(log);
    Map<TimeRange, Long> lost = new LinkedHashMap<>();
    log.gaps().stream()
        .filter(gap -> gap.to() - gap.from() > TIMES_THE_USUAL * usual)
        .forEach(gap -> lost.put(gap, lost(gap, log)));
    lost.values().removeIf(seconds -> seconds < MIN_LOST);
    if (lost.isEmpty()) {
      return;
    }
    TimeRange worst = Collections.max(lost.entrySet(), Map.Entry.comparingByValue()).getKey();
    results.findings.add(
        Finding.warning(
            FindingCode.LOG_GAP,
            null,
            "Nothing at all was logged for "
                + Words.duration(worst.length())
                + ", from "
                + context.when(worst.from())
                + " to "
                + context.when(worst.to())
                + "."
                + (lost.size() == 1
                    ? ""
                    : " Of "
                        + Words.count(lost.size(), "gap")
                        + ", that one lies in the busiest time."),
            "If a rotated file is missing, add it: requests in a gap are not counted."));
  }

  private static long usualSilence(Coverage log) {
    long days =
        log.silences(Times.DAY).stream().mapToLong(gap -> -gap.length().toDays()).sum()
            + (log.isEmpty() ? 0 : log.span().length().toDays());
    return -log.silences(Duration.ofMinutes(1).toMillis()).stream()
        .mapToLong(silence -> silence.from() - silence.to())
        .sorted()
        .skip(Math.max(MIN_RANK, days / 2) - 1)
        .findFirst()
        .orElse(0L);
  }

  private static long lost(TimeRange gap, Coverage log) {
    long length = gap.to() - gap.from();
    return Math.min(
        log.within(new TimeRange(gap.from() - length, gap.from())).seconds(),
        log.within(new TimeRange(gap.to(), gap.to() + length)).seconds());
  }
}
