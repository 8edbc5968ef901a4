package logaudit.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import logaudit.crawler.Crawler;
import logaudit.crawler.Crawler.Trait;
import logaudit.robots.Interpretation;
import logaudit.robots.RobotsFile;
import logaudit.robots.RuleSet;
import logaudit.robots.Selection;

/**
 * Other rules that a crawler could defensibly be following.
 *
 * @param literal they are matched against the target as it was sent
 * @param onlyAcquits what they forbid raises no doubt about an allowed request
 */
record Doubt(Selection selection, boolean literal, boolean onlyAcquits, String reason) {

  RuleSet rules() {
    return selection.compiled();
  }

  /** Only those that can differ from the main rules for some target. */
  static List<Doubt> all(RobotsFile file, Crawler crawler, RuleSet main) {
    boolean google = crawler.traits().contains(Trait.GOOGLE_PARSER);
    List<Doubt> doubts = new ArrayList<>();
    for (Set<Interpretation> readings : file.otherReadings()) {
      if (google
          && (readings.contains(Interpretation.SPLIT_GROUPS)
              || readings.contains(Interpretation.VERSIONED_TOKENS))) {
        continue;
      }
      // Google's leniency is observed, not promised: too little to accuse on, enough to clear.
      boolean onlyAcquits =
          google
              && (readings.contains(Interpretation.STRICT_FIELDS)
                  || readings.contains(Interpretation.NO_INDEX_ALIAS));
      Selection group = CrawlerRules.select(file.groups(readings), crawler);
      boolean literal = readings.contains(Interpretation.LITERAL_ESCAPES);
      Doubt doubt = new Doubt(group, literal, onlyAcquits, readings.iterator().next().doubt());
      if ((literal || !doubt.rules().equals(main))
          && doubts.stream().noneMatch(doubt::addsNothingTo)) {
        doubts.add(doubt);
      }
    }
    for (String token : crawler.alternateTokens()) {
      if (file.groups().has(token)) {
        Selection group = file.groups().select(List.of(token), false);
        doubts.add(new Doubt(group, false, true, "the " + token + " group allows it"));
      }
    }
    return doubts;
  }

  private boolean addsNothingTo(Doubt earlier) {
    return rules().equals(earlier.rules())
        && literal == earlier.literal
        && (onlyAcquits || !earlier.onlyAcquits);
  }
}
