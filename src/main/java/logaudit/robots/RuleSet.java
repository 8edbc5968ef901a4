package logaudit.robots;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import logaudit.base.Bytes;
import logaudit.base.StandIn;
import org.jspecify.annotations.Nullable;

/** Rules compiled for matching. Targets must have been through {@link Escapes}. */
public final class RuleSet {
  private static final int MAX_WITHOUT_INDEX = 24;

  /** What a set is compiled from. Equal sources can share one set. */
  record Source(List<Rule> rules, boolean literal, boolean indexAliases) {
    /** Equal for a file's equal sources. A record's own equals would take 10 ms to start. */
    List<Object> key() {
      List<Object> key = new ArrayList<>(List.of(literal, indexAliases));
      for (Rule rule : rules) {
        Collections.addAll(key, rule.line(), rule.text(), rule.allow(), rule.path());
      }
      return key;
    }

    /** Leaves out the readings that change none of these rules. */
    static Source of(List<Rule> rules, Set<Interpretation> readings) {
      return new Source(
          rules,
          readings.contains(Interpretation.LITERAL_ESCAPES)
              && rules.stream().anyMatch(Rule::dependsOnEscapes),
          !readings.contains(Interpretation.NO_INDEX_ALIAS)
              && rules.stream().anyMatch(rule -> rule.indexAlias().isPresent()));
    }
  }

  /** A rule and the pattern that one reading makes of it. */
  private record Entry(Rule rule, String pattern) {}

  private final Rule[] rules;
  private final PathPattern[] patterns;
  private final @Nullable PatternIndex index;

  private RuleSet(Source source, boolean allowWinsTies) {
    List<Entry> ranked = entries(source);
    ranked.sort(
        Comparator.comparingInt((Entry entry) -> -entry.pattern.length())
            .thenComparing(entry -> entry.rule.allow() != allowWinsTies));
    rules = new Rule[ranked.size()];
    patterns = new PathPattern[ranked.size()];
    for (int rank = 0; rank < rules.length; rank++) {
      rules[rank] = ranked.get(rank).rule();
      patterns[rank] = new PathPattern(ranked.get(rank).pattern());
    }

    index = patterns.length > MAX_WITHOUT_INDEX ? new PatternIndex(patterns) : null;
  }

  /** Allow wins a tie. */
  static RuleSet of(Source source) {
    return new RuleSet(source, true);
  }

  /** Under the main reading. */
  public static RuleSet of(List<Rule> rules) {
    return of(Source.of(rules, Set.of()));
  }

  /** The paths of preference lines, where a no wins a tie. */
  static RuleSet ofScopes(List<Rule> scopes) {
    return new RuleSet(new Source(scopes, false, false), false);
  }

  private static List<Entry> entries(Source source) {
    List<Entry> entries = new ArrayList<>();
    for (Rule rule : source.rules) {
      entries.add(new Entry(rule, Escapes.pattern(rule.path(), source.literal)));
      if (source.indexAliases) {
        rule.indexAlias()
            .ifPresent(
                alias -> entries.add(new Entry(rule, Escapes.pattern(alias, source.literal))));
      }
    }
    return entries;
  }

  /** The longest pattern that matches. Of two equal rules the earlier line wins. */
  public @Nullable Rule winner(byte[] target) {
    int rank = 0;
    if (index != null) {
      rank = index.firstMatch(target);
    } else {
      long start = Bytes.wordOrRest(target, 0);
      while (rank < patterns.length
          && !(patterns[rank].mayMatch(start) && patterns[rank].matches(target))) {
        rank++;
      }
    }
    return rank < rules.length ? rules[rank] : null;
  }

  /**
   * A rule that would reverse the winner's answer for some value of the target's stand-ins, or
   * null. No winner counts as Allow.
   */
  public @Nullable Rule rival(byte[] target) {
    if (!StandIn.isIn(target)) {
      return null;
    }
    Rule winner = winner(target);
    boolean allowed = winner == null || winner.allow();
    for (int rank = 0; rank < rules.length && !patterns[rank].matches(target); rank++) {
      if (rules[rank].allow() != allowed && patterns[rank].couldMatch(target)) {
        return rules[rank];
      }
    }
    return null;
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
