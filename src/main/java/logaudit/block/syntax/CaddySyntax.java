package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** Uses handle blocks, since a bare respond would run after the site's own handle blocks. */
final class CaddySyntax implements ServerSyntax {
  private static final String TARGET = "vars_regexp {http.request.orig_uri} ";

  private int matchers;

  @Override
  public String usage() {
    return "Save this as a file, import it at the top of the site's block, and reload Caddy.";
  }

  @Override
  public List<String> lines(ServerRule rules) {
    List<String> lines = new ArrayList<>();
    for (ServerRule.Paths paths : rules.paths()) {
      String name = "@logaudit_" + ++matchers;
      lines.add(name + " {");
      lines.add("\theader_regexp User-Agent " + anyOf(rules.agents()));
      if (!rules.lookalikes().isEmpty()) {
        lines.add("\tnot header_regexp User-Agent " + anyOf(rules.lookalikes()));
      }
      if (!rules.host().isEmpty()) {
        lines.add("\theader_regexp Host `" + ServerSyntax.hostRegex(rules.host()) + "`");
      }
      lines.add("\t" + TARGET + anyOf(paths.forbidden()));
      if (!paths.excepted().isEmpty()) {
        lines.add("\tnot " + TARGET + anyOf(paths.excepted()));
      }
      if (paths.plainOnly()) {
        lines.add("\tnot " + TARGET + "`" + Wildcard.ODD_SPELLING + "`");
      }
      lines.addAll(List.of("}", "handle " + name + " {", "\trespond 403", "}"));
    }
    return lines;
  }

  private static String anyOf(List<Wildcard> patterns) {
    return patterns.stream()
        .map(pattern -> pattern.regex(".", "$", false))
        .collect(Collectors.joining("|", "`^(?:", ")`"));
  }
}
