package logaudit.robots;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rules compiled for matching. Targets must have been through {@link Escapes}. */
public final class RuleSet {
  private static final int MAX_WITHOUT_INDEX = 24;
  private static final Comparator<Entry> PRECEDENCE =
      (a, b) -> {
        int byLength = Integer.compare(b.pattern().length(), a.pattern().length());
        return byLength != 0 ? byLength : Boolean.compare(b.rule().allow(), a.rule().allow());
      };

  /** A rule and the pattern that one reading makes of it. */
  record Entry(Rule rule, String pattern) {}

  private final Rule[] rules;
  private final PathPattern[] patterns;
  private final @Nullable PatternIndex index;
  private final boolean searches;

  RuleSet(List<Entry> entries) {
    List<Entry> ranked = new ArrayList<>(entries);
    ranked.sort(PRECEDENCE);
    rules = new Rule[ranked.size()];
    patterns = new PathPattern[ranked.size()];
    for (int rank = 0; rank < rules.length; rank++) {
      rules[rank] = ranked.get(rank).rule();
      patterns[rank] = new PathPattern(ranked.get(rank).pattern());
    }
    boolean anySearches = false;
    for (PathPattern pattern : patterns) {
      anySearches |= pattern.searches();
    }
    searches = anySearches;
    index = patterns.length > MAX_WITHOUT_INDEX ? new PatternIndex(patterns) : null;
  }

  /** Under the main reading. */
  public static RuleSet of(List<Rule> rules) {
    return new RuleSet(entries(rules, Set.of()));
  }

  static List<Entry> entries(List<Rule> rules, Set<Interpretation> readings) {
    List<Entry> entries = new ArrayList<>();
    boolean literal = readings.contains(Interpretation.LITERAL_ESCAPES);
    for (Rule rule : rules) {
      entries.add(new Entry(rule, Escapes.pattern(rule.path(), literal)));
      if (!readings.contains(Interpretation.NO_INDEX_ALIAS)) {
        rule.indexAlias()
            .ifPresent(alias -> entries.add(new Entry(rule, Escapes.pattern(alias, literal))));
      }
    }
    return entries;
  }

  /** The longest pattern that matches; Allow wins a tie, then the earlier line. */
  public @Nullable Rule winner(byte[] target) {
    int rank = 0;
    if (index != null) {
      rank = index.firstMatch(target);
    } else {
      long signature = searches ? PathPattern.signature(target) : 0;
      while (rank < patterns.length
          && !(patterns[rank].mayMatch(signature) && patterns[rank].matches(target))) {
        rank++;
      }
    }
    return rank < rules.length ? rules[rank] : null;
  }

  /** Every rule that matches, the winner first. */
  public List<Rule> matching(byte[] target) {
    List<Rule> matching = new ArrayList<>();
    Set<Integer> lines = new HashSet<>();
    for (int rank = 0; rank < rules.length; rank++) {
      if (patterns[rank].matches(target) && lines.add(rules[rank].line())) {
        matching.add(rules[rank]);
      }
    }
    return matching;
  }
}
