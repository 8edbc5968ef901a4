package logaudit.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import logaudit.crawler.Crawler;
import logaudit.robots.Escapes;
import logaudit.robots.PreferenceLine.Use;
import logaudit.robots.RobotsFile;
import logaudit.robots.Rule;
import logaudit.robots.RuleSet;
import logaudit.robots.Selection;
import org.jspecify.annotations.Nullable;

/**
 * Where a file declines a crawler's purpose: by the {@link TrainingToken}, or by the Content-Signal
 * and Content-Usage lines of the crawler's group. Safe to share between threads.
 */
public final class Preferences {
  private final RobotsFile file;
  private final RuleSet[] statements;

  private Preferences(RobotsFile file, List<RuleSet> statements) {
    this.file = file;
    this.statements = statements.toArray(RuleSet[]::new);
  }

  /** {@link CrawlerRules#preferences} keeps the result. */
  static Preferences of(RobotsFile file, Crawler crawler) {
    Use use = use(crawler).orElse(null);
    List<RuleSet> statements = new ArrayList<>();
    if (use == Use.AI_TRAINING && file.groups().has(TrainingToken.NAME)) {
      statements.add(CrawlerRules.select(file.groups(), TrainingToken.READER).compiled());
    }
    if (use != null) {
      Selection own = CrawlerRules.select(file.groupsAsWritten(), crawler);
      statements.addAll(own.preferences().getOrDefault(use, List.of()));
    }
    return new Preferences(file, statements);
  }

  /** Whether a line that {@link #declining} gave is in the token's group. */
  public boolean isOfToken(Rule declining) {
    return file.lines().get(declining.line() - 1).isRule();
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

  /** The line that declines the crawler's purpose for this path and query, or null. */
  public @Nullable Rule declining(byte[] target) {
    for (RuleSet statement : statements) {
      byte[] normal = Escapes.normalised(target);
      Rule rule = statement.winner(normal);
      if (rule != null && !rule.allow() && statement.rival(normal) == null) {
        return rule;
      }
    }
    return null;
  }
}
