package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logaudit.base.Address;
import logaudit.base.Printable;
import logaudit.base.UserError;
import logaudit.base.net.AddressBlock;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** Uses wildcards, since only the dearer plans have regexes. */
final class CloudflareSyntax implements ServerSyntax {
  private static final int MAX_EXPRESSION_LENGTH = 4096;
  private static final int MAX_BLOCKS = 100;
  private static final String AGENT = "http.user_agent";
  private static final String TARGET = "raw.http.request.uri";
  private static final String AND = "\nand ";

  @Override
  public String usage() {
    return "Make each expression a custom rule with the action Block. Leave out the # lines.";
  }

  @Override
  public List<String> lines(ServerRule rule) {
    List<String> lines = new ArrayList<>();
    for (ServerRule.Paths paths : rule.paths()) {
      String rest = "";
      if (!rule.hosts().isEmpty()) {
        rest += AND + "http.host in " + set(rule.hosts().stream().map(CloudflareSyntax::quoted));
      }
      if (!rule.callers().sparedAgents().isEmpty()) {
        rest += AND + "not " + anyOf(AGENT, rule.callers().sparedAgents());
      }
      if (!paths.excepted().isEmpty()) {
        rest += AND + "not " + anyOf(TARGET, paths.excepted());
      }
      if (paths.plainOnly()) {
        rest += AND + "not " + TARGET + " contains \"%\"";
      }
      List<AddressBlock> networks = rule.callers().networks();
      for (String addresses :
          networks.isEmpty() ? outside(rule.callers().sparedAddresses()) : inside(networks)) {
        addSplit(rule.callers().agents(), paths.forbidden(), rest + addresses, lines);
      }
    }
    return lines.subList(1, lines.size());
  }

  /**
   * Conditions that together match every address outside the blocks. A long list is cut into
   * stretches of the address space, since any one expression that matches refuses the request.
   */
  private static List<String> outside(List<AddressBlock> blocks) {
    if (blocks.size() <= MAX_BLOCKS) {
      return List.of(blocks.isEmpty() ? "" : notIn(blocks));
    }
    List<String> conditions = new ArrayList<>();
    for (String family : List.of("0.0.0.0/0", "2000::/3")) {
      AddressBlock all = AddressBlock.parse(family).orElseThrow();
      List<AddressBlock> own =
          blocks.stream().filter(block -> block.isIpv4() == all.isIpv4()).toList();
      // Neighbouring stretches share a block, so nothing lies between them.
      for (int from = 0; from == 0 || from < own.size() - 1; from += MAX_BLOCKS - 1) {
        int to = Math.min(own.size(), from + MAX_BLOCKS);
        Address first = (from == 0 ? all : own.get(from)).first();
        Address last = (to == own.size() ? all : own.get(to - 1)).last();
        conditions.add(
            AND
                + "ip.src in {"
                + first
                + ".."
                + last
                + "}"
                + (own.isEmpty() ? "" : notIn(own.subList(from, to))));
      }
    }
    return conditions;
  }

  private static List<String> inside(List<AddressBlock> blocks) {
    List<String> conditions = new ArrayList<>();
    for (int from = 0; from < blocks.size(); from += MAX_BLOCKS) {
      conditions.add(
          AND
              + "ip.src in "
              + set(blocks.stream().skip(from).limit(MAX_BLOCKS).map(AddressBlock::toString)));
    }
    return conditions;
  }

  private static String notIn(List<AddressBlock> blocks) {
    return AND + "not ip.src in " + set(blocks.stream().map(AddressBlock::toString));
  }

  private static String set(Stream<String> items) {
    return items.collect(Collectors.joining(" ", "{", "}"));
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
        .map(
            pattern ->
                field
                    + (pattern.anyCase() ? " wildcard " : " strict wildcard ")
                    + quoted(wildcard(pattern)))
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
