package logaudit.report.change;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.base.Words;
import logaudit.change.compare.Comparer;
import logaudit.change.compare.Comparison;
import logaudit.change.compare.Comparison.Caveat;
import logaudit.change.compare.Comparison.Entry;
import logaudit.change.compare.Comparison.Side;
import logaudit.change.compare.Comparison.Trend;
import logaudit.change.compare.Comparison.Window;

/** A comparison's sentences, as plain text that every format shares. */
public final class CompareWords {
  private static final int MAX_NAMES = 6;
  private static final int MAX_NAMES_IN_HEADLINE = 3;
  private static final long HALF_DAY = 12 * 3600;

  /** A limit of the interval beyond this factor, either way, tells nothing. */
  private static final double MAX_FACTOR = 100;

  private final Comparison comparison;
  private final ZoneId zone;

  public CompareWords(Comparison comparison) {
    this.comparison = comparison;
    zone = ZoneId.of(comparison.zone());
  }

  /** "FELL, PROVISIONAL". */
  public static String verdict(Entry entry) {
    if (entry.nowRefused()) {
      return "STILL ASKING, NOW REFUSED";
    }
    boolean provisional = !entry.provisional().isEmpty() && hasDirection(entry);
    return Words.label(entry.verdict()).replace('-', ' ').toUpperCase(Locale.ROOT)
        + (provisional ? ", PROVISIONAL" : "")
        + (entry.stillViolating() ? ", STILL VIOLATING" : "");
  }

  /** The answer for all the crawlers, the worst news first. */
  public String headline() {
    return String.join(" ", answer());
  }

  /** The same, with one sentence for each outcome. */
  List<String> answer() {
    List<Entry> measured = CompareOutcome.ranked(comparison);
    if (measured.isEmpty() || lacksData()) {
      return List.of(nothingMeasured());
    }
    if (measured.size() == 1) {
      return List.of(headline(measured.get(0)));
    }
    List<String> sentences = new ArrayList<>();
    for (CompareOutcome outcome : CompareOutcome.values()) {
      List<Entry> entries =
          measured.stream().filter(entry -> CompareOutcome.of(entry) == outcome).toList();
      String names = Words.list(entries.stream().map(Entry::name).toList(), MAX_NAMES_IN_HEADLINE);
      if (outcome == CompareOutcome.VIOLATING && !entries.isEmpty()) {
        long violations = entries.stream().mapToLong(entry -> entry.after().violations()).sum();
        sentences.add(
            names + " made " + Words.count(violations, "violation") + " after the change.");
      } else if (!entries.isEmpty()) {
        sentences.add(outcome.label + ": " + names + ".");
      }
    }
    return sentences;
  }

  /** The crawler, its verdict and what that means. */
  public String headline(Entry entry) {
    if (entry.nowRefused()) {
      Long saved = entry.bytesSaved();
      return entry.name()
          + " is still asking, now refused: served fell from "
          + Words.number(entry.before().served())
          + " to "
          + Words.number(entry.after().served())
          + (saved == null ? "." : ", which saved about " + Words.size(saved) + ".");
    }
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
            "Served",
            before.served(),
            after.served(),
            after.refused() == 0
                ? ""
                : Words.number(after.refused()) + " refused after the change"));
    Long saved = entry.bytesSaved();
    rows.add(
        List.of(
            "Sent for them",
            size(before),
            size(after),
            saved == null ? "" : Words.size(saved) + " less than at the old rate"));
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
    String size =
        entry.verdict() != Trend.FELL
            ? factors(low, high)
            : ratio == 0
                ? "Down at least " + fall(high, RoundingMode.DOWN) + " between these windows"
                : "Down "
                    + fall(high, RoundingMode.DOWN)
                    + " to "
                    + fall(low, RoundingMode.UP)
                    + " between these windows";
    return List.of(size + " (95% interval, allowing for bursts).");
  }

  private static String factors(double low, double high) {
    boolean hasLow = low >= 1 / MAX_FACTOR;
    boolean hasHigh = high <= MAX_FACTOR;
    if (!hasLow && !hasHigh) {
      return "The requests are too few, or too bunched, to size a change";
    }
    String from = digits(Math.min(low, MAX_FACTOR), RoundingMode.DOWN);
    String to = hasHigh ? digits(high, RoundingMode.UP) : "";
    return "It now asks "
        + (!hasHigh ? "at least " + from : hasLow ? from + " to " + to : "at most " + to)
        + " times as often";
  }

  /** One sentence for each reason that the verdict is provisional. */
  public List<String> unproven(Entry entry) {
    // A refusal is the server's doing, so it waits on no cache.
    return lacksData() || entry.nowRefused()
        ? List.of()
        : entry.provisional().stream().map(caveat -> caveat(caveat, entry)).toList();
  }

  /** What to measure or do next. */
  public List<String> next(Entry entry) {
    if (entry.nowRefused()) {
      return List.of("Keep the server's rule: it is all that stops these requests.");
    }
    if (entry.stillViolating() && !lacksData()) {
      return List.of(
          entry.after().refused() == entry.after().forbidden()
              ? "The server already refuses all these requests."
              : "To refuse these requests at the server, make rules with logaudit block.");
    }
    List<String> steps = new ArrayList<>();
    List<Caveat> caveats = entry.provisional();
    if (lacksData()) {
      steps.add("Give logs from both sides of the change, and check --changed-at.");
    } else if (caveats.contains(Caveat.SHORT) || caveats.contains(Caveat.CACHE)) {
      steps.add(betterWindows(entry));
    } else if (entry.verdict() == Trend.INCONCLUSIVE || caveats.contains(Caveat.ABSENT)) {
      steps.add("Compare longer windows. A crawler that visits weekly needs weeks.");
    } else if (caveats.contains(Caveat.NOT_REREAD)) {
      steps.add("Check that the log holds requests for /robots.txt: a CDN may answer them.");
    }
    return steps;
  }

  /** Asks only for the time that the logs do not hold yet. */
  private String betterWindows(Entry entry) {
    Instant settled =
        comparison
            .changedAt()
            .plusSeconds(entry.cacheSeconds() + 59)
            .truncatedTo(ChronoUnit.MINUTES);
    long day = Comparer.FULL_DAY.toSeconds();
    Instant end = comparison.after().end();
    boolean lacksBefore = comparison.before().seconds() < day;
    boolean lacksAfter =
        comparison.after().seconds() < day || end == null || end.isBefore(settled.plusSeconds(day));
    if (lacksAfter) {
      return (lacksBefore
              ? "Compare a full day before the change with a full day from "
              : "Compare again when the log holds a full day from ")
          + when(settled)
          + " or later (--after-since), on the same weekday if you can.";
    }
    return lacksBefore
        ? "Add logs from before the change, so that they cover a day or more."
        : "To leave out the time in which it may have used the old file, add --after-since "
            + settled;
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

  private static String size(Side side) {
    Long bytes = side.bytes();
    return bytes == null ? "not recorded" : Words.size(bytes);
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
    if (value > 0 && value < 0.01) {
      return "under 0.01";
    }
    return value >= 100 ? Words.number(Math.round(value)) : digits(value, RoundingMode.HALF_UP);
  }

  private static String digits(double value, RoundingMode rounding) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3, rounding));
    return rounded.stripTrailingZeros().toPlainString();
  }

  private static String fall(double ratio, RoundingMode rounding) {
    return BigDecimal.valueOf(100 * (1 - ratio)).setScale(1, rounding).toPlainString() + "%";
  }
}
