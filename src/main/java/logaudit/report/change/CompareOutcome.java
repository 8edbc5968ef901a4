package logaudit.report.change;

import java.util.Comparator;
import java.util.List;
import logaudit.change.compare.Comparison;
import logaudit.change.compare.Comparison.Entry;
import logaudit.change.compare.Comparison.Trend;

/** What a change came to for one crawler, the worst first. */
enum CompareOutcome {
  VIOLATING("Still violating", "bad"),
  ROSE("Rose", "plain"),
  UNCLEAR("No clear change", "plain"),
  FELL_PROVISIONALLY("Fell, provisionally", "plain"),
  REFUSED("Still asking, now refused", "good"),
  FELL("Fell", "good");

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
            Comparator.comparing((Entry entry) -> of(entry) != VIOLATING)
                .thenComparingLong(entry -> -entry.after().violations()))
        .toList();
  }

  /** The worst of all the measured crawlers' outcomes. */
  static CompareOutcome overall(Comparison comparison) {
    return comparison.measured().stream()
        .map(CompareOutcome::of)
        .min(Comparator.naturalOrder())
        .orElse(UNCLEAR);
  }
}
