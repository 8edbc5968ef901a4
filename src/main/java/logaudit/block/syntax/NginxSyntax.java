package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import logaudit.base.net.AddressBlock;
import logaudit.block.RateLimit;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** Uses set and if, not map, so that one include in the server block is all that it takes. */
final class NginxSyntax implements ServerSyntax {
  private static final int BLOCKS_PER_LINE = 20;
  private static final String AGENT = "$http_user_agent";

  // These two stay empty for other clients, whose requests then cost almost nothing.
  private static final String TARGET = "$logaudit_target";
  private static final String ADDRESS = "$logaudit_address";
  private static final String REFUSE = "$logaudit_refuse";

  @Override
  public String usage() {
    return "Save this as a file, include it at the top of the site's server block, and reload nginx.";
  }

  @Override
  public List<String> lines(ServerRule rule) {
    List<String> lines = new ArrayList<>();
    lines.add("set " + TARGET + " \"\";");
    rule.callers()
        .agents()
        .forEach(agent -> lines.add(set(TARGET, "$request_uri", AGENT, regex(agent))));
    rule.callers()
        .sparedAgents()
        .forEach(agent -> lines.add(set(TARGET, "\"\"", AGENT, regex(agent))));
    if (!rule.hosts().isEmpty()) {
      String host = ServerSyntax.hostRegex(rule.hosts());
      lines.add("if ($host !~ \"" + host + "\") { set " + TARGET + " \"\"; }");
    }
    if (!rule.callers().networks().isEmpty()) {
      noteAddress(lines);
      lines.add("set " + TARGET + " \"\";");
      setTarget("$request_uri", rule.callers().networks(), lines);
    }
    if (!rule.callers().sparedAddresses().isEmpty()) {
      noteAddress(lines);
      setTarget("\"\"", rule.callers().sparedAddresses(), lines);
    }
    String action =
        rule.ground() == ServerRule.Ground.FLEET_RATE ? limit(rule, lines) : "return 403;";
    for (ServerRule.Paths paths : rule.paths()) {
      lines.add("set " + REFUSE + " 0;");
      for (Wildcard path : paths.forbidden()) {
        lines.add(set(REFUSE, "1", TARGET, ServerSyntax.slash(path) + regex(path)));
      }
      paths.excepted().forEach(path -> lines.add(set(REFUSE, "0", TARGET, regex(path))));
      if (paths.plainOnly()) {
        lines.add(set(REFUSE, "0", TARGET, Wildcard.ODD_SPELLING));
      }
      lines.add("if (" + REFUSE + ") { " + action + " }");
    }
    return lines;
  }

  /** Adds the limit, which counts no request with an empty key, and returns what sets the key. */
  private static String limit(ServerRule rule, List<String> lines) {
    String zone = "logaudit_" + rule.crawlers().get(0).replaceAll("\\W", "_");
    lines.add("# nginx takes the next line only in the http block. Copy it there, without the #.");
    lines.add(
        "# limit_req_zone $"
            + zone
            + " zone="
            + zone
            + ":10m rate="
            + RateLimit.PER_MINUTE
            + "r/m;");
    lines.add("limit_req zone=" + zone + " burst=" + RateLimit.BURST + " nodelay;");
    lines.add("set $" + zone + " \"\";");
    return "set $" + zone + " $binary_remote_addr" + AGENT + ";";
  }

  private static void noteAddress(List<String> lines) {
    lines.add("set " + ADDRESS + " \"\";");
    lines.add("if (" + TARGET + ") { set " + ADDRESS + " $binary_remote_addr; }");
  }

  /** geo cannot stand in a server block, so the address's bytes are matched by regexes. */
  private static void setTarget(String value, List<AddressBlock> blocks, List<String> lines) {
    for (int from = 0; from < blocks.size(); from += BLOCKS_PER_LINE) {
      List<AddressBlock> some =
          blocks.subList(from, Math.min(blocks.size(), from + BLOCKS_PER_LINE));
      lines.add(
          some.stream().map(AddressBlock::toString).collect(Collectors.joining(" ", "# ", "")));
      lines.add(
          set(
              TARGET,
              value,
              ADDRESS,
              some.stream()
                  .map(NginxSyntax::regex)
                  .collect(Collectors.joining("|", "(?s)^(?:", ")\\z"))));
    }
  }

  private static String regex(AddressBlock block) {
    byte[] first = block.first().toIp().getBytes();
    byte[] last = block.last().toIp().getBytes();
    // A socket that serves both families shows an IPv4 client as ::ffff:a.b.c.d.
    StringBuilder regex = new StringBuilder(block.isIpv4() ? "(?:\\x00{10}\\xff\\xff)?" : "");
    int fixed = (block.prefix() + Byte.SIZE - 1) / Byte.SIZE;
    for (int at = 0; at < fixed; at++) {
      regex.append(
          first[at] == last[at]
              ? "\\x%02x".formatted(first[at])
              : "[\\x%02x-\\x%02x]".formatted(first[at], last[at]));
    }
    return regex + ".{" + (first.length - fixed) + "}";
  }

  private static String regex(Wildcard pattern) {
    return "^" + pattern.regex(".", "$", true);
  }

  private static String set(String variable, String value, String subject, String regex) {
    return "if (" + subject + " ~ \"" + regex + "\") { set " + variable + " " + value + "; }";
  }
}
