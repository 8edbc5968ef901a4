package logaudit.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import logaudit.crawler.Crawler;
import logaudit.robots.Escapes;
import logaudit.robots.PreferenceLine;
import logaudit.robots.PreferenceLine.Use;
import logaudit.robots.PreferenceLine.Vocabulary;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsLine;
import logaudit.robots.Rule;
import logaudit.robots.RuleSet;
import org.jspecify.annotations.Nullable;

/**
 * Where the Content-Signal and Content-Usage lines of a crawler's group decline its purpose. Safe
 * to share between threads.
 */
public final class Preferences {
  private static final Preferences NONE = new Preferences(List.of());

  /** The lines of one field, and the numbers of those that decline the purpose. */
  private record Statement(RuleSet paths, Set<Integer> declining) {}

  private final List<Statement> statements;

  private Preferences(List<Statement> statements) {
    this.statements = statements;
  }

  /** {@link CrawlerRules#preferences} keeps the result. */
  static Preferences of(RobotsFile file, Crawler crawler) {
    Use use = use(crawler).orElse(null);
    if (use == null || !file.has(RobotsLine.Field.EXTENSION)) {
      return NONE;
    }
    List<PreferenceLine> lines =
        CrawlerRules.select(file.groupsAsWritten(), crawler).extensions().stream()
            .flatMap(line -> PreferenceLine.of(line).stream())
            .toList();
    List<Statement> statements = new ArrayList<>();
    for (Vocabulary vocabulary : Vocabulary.values()) {
      List<PreferenceLine> own =
          lines.stream().filter(line -> line.vocabulary() == vocabulary).toList();
      Set<Integer> declining =
          own.stream()
              .filter(line -> line.declines(use))
              .map(line -> line.line().number())
              .collect(Collectors.toSet());
      if (!declining.isEmpty()) {
        RuleSet paths = RuleSet.of(own.stream().map(PreferenceLine::scope).toList());
        statements.add(new Statement(paths, declining));
      }
    }
    return new Preferences(statements);
  }

  private static Optional<Use> use(Crawler crawler) {
    return switch (crawler.purpose()) {
      case SEARCH -> Optional.of(Use.SEARCH);
      case AI_SEARCH -> Optional.of(Use.AI_INPUT);
      case AI_TRAINING -> Optional.of(Use.AI_TRAINING);
      case USER_FETCH -> Optional.of(Use.AI_INPUT).filter(unused -> crawler.servesAi());
      default -> Optional.empty();
    };
  }

  /**
   * The line that declines the crawler's purpose for this path and query, or null. In each field
   * the lines with the longest matching path decide, and among those a no beats a yes.
   */
  public @Nullable Rule declining(byte[] target) {
    for (Statement statement : statements) {
      List<Rule> matching = statement.paths.matching(Escapes.normalised(target));
      for (Rule rule : matching) {
        if (rule.path().length() == matching.get(0).path().length()
            && statement.declining.contains(rule.line())) {
          return rule;
        }
      }
    }
    return null;
  }
}
