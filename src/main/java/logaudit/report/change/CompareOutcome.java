package logaudit.report.change;

import java.util.Comparator;
import java.util.List;
import logaudit.change.compare.Comparison;
import logaudit.change.compare.Comparison.Entry;
import logaudit.change.compare.Comparison.Trend;

/** What a change came to for one crawler, in the order that a headline tells it. */
enum CompareOutcome {
  VIOLATING("Still violating", "bad"),
  ROSE("Rose", "plain"),
  REFUSED("Still asking, now refused", "good"),
  FELL("Fell", "good"),
  FELL_PROVISIONALLY("Fell, provisionally", "plain"),
  UNCLEAR("No clear change", "plain");

  final String label;

  /** The class that colours it on a page. */
  final String tone;

  CompareOutcome(String label, String tone) {
    this.label = label;
    this.tone = tone;
  }

  static CompareOutcome of(Entry entry) {
    if (entry.nowRefused()) {
      return REFUSED;
    }
    if (entry.stillViolating()) {
      return VIOLATING;
    }
    if (entry.verdict() == Trend.FELL) {
      return entry.provisional().isEmpty() ? FELL : FELL_PROVISIONALLY;
    }
    return entry.verdict() == Trend.ROSE ? ROSE : UNCLEAR;
  }

  /** The measured crawlers, those that need attention first. */
  static List<Entry> ranked(Comparison comparison) {
    return comparison.measured().stream()
        .sorted(
            Comparator.comparing(CompareOutcome::of)
                .thenComparingLong(entry -> -entry.after().violations()))
        .toList();
  }

  /** Green only when the news is good for every measured crawler. */
  static String toneOfAll(Comparison comparison) {
    List<String> tones =
        comparison.measured().stream().map(entry -> of(entry).tone).distinct().toList();
    return tones.size() == 1
        ? tones.get(0)
        : tones.contains(VIOLATING.tone) ? VIOLATING.tone : UNCLEAR.tone;
  }
}
