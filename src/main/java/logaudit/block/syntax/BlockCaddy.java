package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import logaudit.block.BlockPattern;
import logaudit.block.BlockRules;

/** Uses handle blocks, since a bare respond would run after the site's own handle blocks. */
final class BlockCaddy implements BlockSyntax {
  private static final String TARGET = "vars_regexp {http.request.orig_uri} ";

  private int matchers;

  @Override
  public String usage() {
    return "Save this as a file, import it at the top of the site's block, and reload Caddy.";
  }

  @Override
  public List<String> lines(BlockRules rules) {
    List<String> lines = new ArrayList<>();
    for (BlockRules.Paths paths : rules.paths()) {
      String name = "@logaudit_" + ++matchers;
      lines.add(name + " {");
      lines.add("\theader_regexp User-Agent " + anyOf(rules.agents()));
      if (!rules.lookalikes().isEmpty()) {
        lines.add("\tnot header_regexp User-Agent " + anyOf(rules.lookalikes()));
      }
      if (!rules.host().isEmpty()) {
        lines.add("\theader_regexp Host `" + BlockSyntax.hostRegex(rules.host()) + "`");
      }
      lines.add("\t" + TARGET + anyOf(paths.forbidden()));
      if (!paths.excepted().isEmpty()) {
        lines.add("\tnot " + TARGET + anyOf(paths.excepted()));
      }
      if (paths.plainOnly()) {
        lines.add("\tnot " + TARGET + "`" + BlockPattern.ODD_SPELLING + "`");
      }
      lines.addAll(List.of("}", "handle " + name + " {", "\trespond 403", "}"));
    }
    return lines;
  }

  private static String anyOf(List<BlockPattern> patterns) {
    return patterns.stream()
        .map(pattern -> pattern.regex(".", "$", false))
        .collect(Collectors.joining("|", "`^(?:", ")`"));
  }
}
