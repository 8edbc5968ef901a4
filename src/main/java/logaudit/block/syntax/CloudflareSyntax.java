package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import logaudit.base.Printable;
import logaudit.base.UserError;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** Uses wildcards, since only the dearer plans have regexes. */
final class CloudflareSyntax implements ServerSyntax {
  private static final int MAX_EXPRESSION_LENGTH = 4096;
  private static final String AGENT = "http.user_agent";
  private static final String TARGET = "raw.http.request.uri";
  private static final String AND = "\nand ";

  @Override
  public String usage() {
    return "Make each expression a custom rule with the action Block. Leave out the # lines.";
  }

  @Override
  public List<String> lines(ServerRule rules) {
    List<String> lines = new ArrayList<>();
    for (ServerRule.Paths paths : rules.paths()) {
      String rest = "";
      if (!rules.host().isEmpty()) {
        rest += AND + "http.host eq " + quoted(rules.host());
      }
      if (!rules.lookalikes().isEmpty()) {
        rest += AND + "not " + anyOf(AGENT, rules.lookalikes());
      }
      if (!paths.excepted().isEmpty()) {
        rest += AND + "not " + anyOf(TARGET, paths.excepted());
      }
      if (paths.plainOnly()) {
        rest += AND + "not " + TARGET + " contains \"%\"";
      }
      addSplit(rules.agents(), paths.forbidden(), rest, lines);
    }
    return lines.subList(1, lines.size());
  }

  /** Halves the longer list until each expression is within Cloudflare's limit. */
  private static void addSplit(
      List<Wildcard> agents, List<Wildcard> paths, String rest, List<String> lines) {
    String who = anyOf(AGENT, agents);
    String what = anyOf(TARGET, paths);
    String expression = who + AND + what + rest;
    if (expression.length() <= MAX_EXPRESSION_LENGTH) {
      lines.addAll(List.of("", expression));
    } else if (agents.size() > 1 && (paths.size() == 1 || who.length() > what.length())) {
      halves(agents).forEach(half -> addSplit(half, paths, rest, lines));
    } else if (paths.size() > 1) {
      halves(paths).forEach(half -> addSplit(agents, half, rest, lines));
    } else {
      throw new UserError(
          "the exceptions to one rule exceed Cloudflare's 4,096 characters. Refuse these crawlers"
              + " at the origin, with --server nginx, apache or caddy.");
    }
  }

  private static List<List<Wildcard>> halves(List<Wildcard> all) {
    return List.of(all.subList(0, all.size() / 2), all.subList(all.size() / 2, all.size()));
  }

  private static String anyOf(String field, List<Wildcard> patterns) {
    return patterns.stream()
        .map(pattern -> field + " strict wildcard " + quoted(wildcard(pattern)))
        .collect(Collectors.joining("\n  or ", "(", ")"));
  }

  private static String wildcard(Wildcard pattern) {
    return pattern.pieces().stream()
        .map(piece -> piece.replace("\\", "\\\\").replace("*", "\\*"))
        .collect(Collectors.joining("*"));
  }

  private static String quoted(String text) {
    return '"' + Printable.of(text).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
