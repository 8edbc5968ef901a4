package logaudit.report.change;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.base.Words;
import logaudit.change.compare.Comparison;
import logaudit.change.compare.Comparison.Caveat;
import logaudit.change.compare.Comparison.Entry;
import logaudit.change.compare.Comparison.Side;
import logaudit.change.compare.Comparison.Trend;
import logaudit.change.compare.Comparison.Window;

/** A comparison's sentences, as plain text that every format shares. */
public final class CompareWords {
  private static final int MAX_NAMES = 6;
  private static final long HALF_DAY = 12 * 3600;

  private final Comparison comparison;
  private final ZoneId zone;

  public CompareWords(Comparison comparison) {
    this.comparison = comparison;
    zone = ZoneId.of(comparison.zone());
  }

  /** "FELL, PROVISIONAL". */
  public static String verdict(Entry entry) {
    boolean provisional = !entry.provisional().isEmpty() && hasDirection(entry);
    return Words.label(entry.verdict()).replace('-', ' ').toUpperCase(Locale.ROOT)
        + (provisional ? ", PROVISIONAL" : "")
        + (entry.stillViolating() ? ", STILL VIOLATING" : "");
  }

  /** The crawler, its verdict and what that means. */
  public String headline(Entry entry) {
    return entry.name() + ": " + verdict(entry) + ". " + meaning(entry);
  }

  /** What stands in place of the headlines when no crawler is measured. */
  public String nothingMeasured() {
    return lacksData()
        ? "NO DATA. " + missingSide()
        : "No crawler requested a URL that "
            + comparison.after().source()
            + " forbids it, before the change or after it.";
  }

  /** One crawler's figures: a heading, then rows of a label, before, after and a remark. */
  public List<List<String>> figures(Entry entry) {
    Side before = entry.before();
    Side after = entry.after();
    Double expected = entry.expected();
    Duration unit = rateUnit();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("", "BEFORE", "AFTER", ""));
    rows.add(List.of("Time covered", length(before.seconds()), length(after.seconds()), ""));
    rows.add(
        row(
            "Forbidden by the new file",
            before.forbidden(),
            after.forbidden(),
            expected == null ? "" : amount(expected) + " expected at the old rate"));
    rows.add(List.of("Per " + unitName(unit), rate(before, unit), rate(after, unit), ""));
    rows.add(
        row(
            "Violations",
            before.violations(),
            after.violations(),
            after.grace() == 0 ? "" : Words.number(after.grace()) + " more within its cache time"));
    rows.add(
        row(
            "Its other requests",
            before.requests() - before.forbidden(),
            after.requests() - after.forbidden(),
            ""));
    boolean running = before.otherCrawlers() > 0 && after.otherCrawlers() > 0;
    rows.add(
        row(
            "Other crawlers",
            before.otherCrawlers(),
            after.otherCrawlers(),
            running ? "the log was running" : ""));
    return rows;
  }

  /** The size of the change, with its interval. Empty without a baseline. */
  public List<String> change(Entry entry) {
    Double ratio = entry.ratio();
    Double low = entry.ratioLow();
    Double high = entry.ratioHigh();
    if (ratio == null || low == null || high == null) {
      return List.of();
    }
    // Limits are rounded outwards, so that no sentence claims more than the interval.
    String from = digits(low, RoundingMode.DOWN);
    String to = digits(high, RoundingMode.UP);
    String size =
        entry.verdict() != Trend.FELL
            ? "The later rate is " + from + " to " + to + " times the earlier one"
            : ratio == 0
                ? "Down at least " + fall(high, RoundingMode.DOWN) + " between these windows"
                : "Down "
                    + fall(high, RoundingMode.DOWN)
                    + " to "
                    + fall(low, RoundingMode.UP)
                    + " between these windows";
    return List.of(size + " (95% interval, allowing for bursts).");
  }

  /** One sentence for each reason that the verdict is provisional. */
  public List<String> unproven(Entry entry) {
    return lacksData()
        ? List.of()
        : entry.provisional().stream().map(caveat -> caveat(caveat, entry)).toList();
  }

  /** What to measure or do next. */
  public List<String> next(Entry entry) {
    List<String> steps = new ArrayList<>();
    if (entry.stillViolating()) {
      steps.add("Check that it is who it says it is (--verify). If so, see: logaudit block --help");
    }
    List<Caveat> caveats = entry.provisional();
    if (lacksData()) {
      steps.add("Give logs from both sides of the change, and check --changed-at.");
    } else if (caveats.contains(Caveat.SHORT) || caveats.contains(Caveat.CACHE)) {
      steps.add(
          "Compare a full day before the change with a full day from "
              + when(comparison.changedAt().plusSeconds(entry.cacheSeconds() + 59))
              + " or later (--after-since), on the same weekday if you can.");
    } else if (entry.verdict() == Trend.INCONCLUSIVE || caveats.contains(Caveat.ABSENT)) {
      steps.add("Compare longer windows. A crawler that visits weekly needs weeks.");
    } else if (caveats.contains(Caveat.NOT_REREAD)) {
      steps.add("Check that the log holds requests for /robots.txt: a CDN may answer them.");
    }
    return steps;
  }

  /** One sentence for each crawler that came to the forbidden URLs only after the change. */
  public List<String> newcomers() {
    return comparison.crawlers().stream()
        .filter(Entry::newcomer)
        .map(
            entry ->
                entry.name()
                    + " is new on these URLs: none before the change, "
                    + Words.count(entry.after().onSameUrls(), "request")
                    + " after it.")
        .toList();
  }

  /** The files, the windows and the gaps. */
  public List<String> windows() {
    List<String> lines = new ArrayList<>();
    lines.add(window("Before", comparison.before()));
    lines.add(
        "Changed: "
            + when(comparison.changedAt())
            + (comparison.host().isEmpty() ? "" : ", on " + comparison.host())
            + ".");
    lines.add(window("After", comparison.after()));
    List<String> gaps =
        comparison.gaps().stream().map(gap -> between(gap.start(), gap.end())).toList();
    if (!gaps.isEmpty()) {
      lines.add("Left out, as the log is silent: " + Words.list(gaps, MAX_NAMES) + ".");
    }
    return lines;
  }

  private String meaning(Entry entry) {
    String violations = Words.count(entry.after().violations(), "violation");
    if (entry.verdict() == Trend.NO_DATA) {
      return missingSide();
    }
    if (entry.stillViolating()) {
      return "It made " + violations + " after the change that no cached file excuses.";
    }
    if (entry.verdict() == Trend.NO_BASELINE) {
      return "It requested none of these URLs before the change.";
    }
    if (entry.verdict() == Trend.INCONCLUSIVE) {
      return "Chance or bursts could explain the difference.";
    }
    if (entry.provisional().contains(Caveat.ABSENT)) {
      return "It was absent, so this does not show that it obeys the change.";
    }
    return entry.verdict() == Trend.FELL
        ? "It requests these URLs less often, which alone does not prove that the change did it."
        : "It requests these URLs more often.";
  }

  private String caveat(Caveat caveat, Entry entry) {
    return switch (caveat) {
      case SHORT ->
          comparison.after().seconds() < Math.max(comparison.before().seconds(), HALF_DAY)
              ? length(comparison.after().seconds()) + " cannot tell a stop from a pause."
              : length(comparison.before().seconds()) + " cannot show its usual rate.";
      case CACHE ->
          "It may use the old file for " + length(entry.cacheSeconds()) + " after the change.";
      case NOT_REREAD ->
          "The log shows no fetch of the new robots.txt by "
              + (entry.operator().isEmpty() ? entry.name() : entry.operator())
              + ".";
      case ABSENT -> "It made no request at all afterwards, not even for robots.txt.";
    };
  }

  private String missingSide() {
    String side = comparison.before().seconds() == 0 ? "before " : "after ";
    return "The log covers no time " + side + when(comparison.changedAt()) + ".";
  }

  private boolean lacksData() {
    return comparison.before().seconds() == 0 || comparison.after().seconds() == 0;
  }

  private String window(String label, Window window) {
    Instant start = window.start();
    Instant end = window.end();
    String time = start == null || end == null ? "no time covered" : between(start, end);
    return label + ": " + window.source() + ", " + time + ".";
  }

  private String between(Instant start, Instant end) {
    String day = Words.day(start, zone) + " ";
    String from = when(start).replace(" " + Words.zone(zone), "");
    return from + " to " + (when(end).startsWith(day) ? when(end).replace(day, "") : when(end));
  }

  private String when(Instant time) {
    return Words.minute(time, zone);
  }

  private Duration rateUnit() {
    long longer = Math.max(comparison.before().seconds(), comparison.after().seconds());
    return longer < 2 * 3600
        ? Duration.ofMinutes(1)
        : longer <= 48 * 3600 ? Duration.ofHours(1) : Duration.ofDays(1);
  }

  private static String unitName(Duration unit) {
    return unit.toDays() > 0 ? "day" : unit.toHours() > 0 ? "hour" : "minute";
  }

  private static boolean hasDirection(Entry entry) {
    return entry.verdict() == Trend.FELL || entry.verdict() == Trend.ROSE;
  }

  private static List<String> row(String label, long before, long after, String remark) {
    return List.of(label, Words.number(before), Words.number(after), remark);
  }

  private static String length(long seconds) {
    return seconds == 0 ? "none" : Words.duration(Duration.ofSeconds(seconds));
  }

  private static String rate(Side side, Duration unit) {
    return side.seconds() == 0
        ? "-"
        : amount((double) side.forbidden() * unit.toSeconds() / side.seconds());
  }

  private static String amount(double value) {
    return value >= 100 ? Words.number(Math.round(value)) : digits(value, RoundingMode.HALF_UP);
  }

  private static String digits(double value, RoundingMode rounding) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3, rounding));
    return value >= 1e6 ? "over a million" : rounded.stripTrailingZeros().toPlainString();
  }

  private static String fall(double ratio, RoundingMode rounding) {
    return BigDecimal.valueOf(100 * (1 - ratio)).setScale(1, rounding).toPlainString() + "%";
  }
}
