package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import logaudit.base.Hashes;
import logaudit.base.net.AddressBlock;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** Uses handle blocks, since a bare respond would run after the site's own handle blocks. */
final class CaddySyntax implements ServerSyntax {
  private static final String TARGET = "vars_regexp {http.request.orig_uri} ";

  @Override
  public String usage() {
    return "Save this as a file, import it at the top of the site's block, and reload Caddy.";
  }

  @Override
  public List<String> lines(ServerRule rule) {
    List<String> lines = new ArrayList<>();
    // Named for its content, so that the output of several runs can stand in one site block.
    String stem = "@logaudit_" + Long.toHexString(Hashes.of(rule.toString())) + "_";
    int groups = 0;
    for (ServerRule.Paths paths : rule.paths()) {
      String name = stem + ++groups;
      lines.add(name + " {");
      lines.add("\theader_regexp User-Agent " + anyOf(rule.callers().agents()));
      if (!rule.callers().sparedAgents().isEmpty()) {
        lines.add("\tnot header_regexp User-Agent " + anyOf(rule.callers().sparedAgents()));
      }
      if (!rule.hosts().isEmpty()) {
        lines.add("\theader_regexp Host `" + ServerSyntax.hostRegex(rule.hosts()) + "`");
      }
      List<AddressBlock> spared = rule.callers().sparedAddresses();
      if (!spared.isEmpty()) {
        lines.add("\tnot " + addresses(spared));
      }
      if (!rule.callers().networks().isEmpty()) {
        lines.add("\t" + addresses(rule.callers().networks()));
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

  private static String addresses(List<AddressBlock> blocks) {
    return blocks.stream()
        .map(AddressBlock::toString)
        .collect(Collectors.joining(" ", "remote_ip ", ""));
  }

  private static String anyOf(List<Wildcard> patterns) {
    return patterns.stream()
        .map(pattern -> pattern.regex(".", "$", false))
        .collect(Collectors.joining("|", "`^(?:", ")`"));
  }
}
