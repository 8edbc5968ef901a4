package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import logaudit.base.net.AddressBlock;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** Uses If sections, which need no mod_rewrite and are applied after a site's own Require lines. */
final class ApacheSyntax implements ServerSyntax {
  private static final String OR = " \\\n    || ";

  /** Apache's parser runs out of stack on a chain of thousands. */
  private static final int MAX_CHAIN_LENGTH = 200;

  @Override
  public String usage() {
    return "Save this as a file, Include it in the site's VirtualHost section, and reload Apache.";
  }

  @Override
  public List<String> lines(ServerRule rule) {
    List<String> lines = new ArrayList<>();
    for (ServerRule.Paths paths : rule.paths()) {
      List<String> tests = new ArrayList<>(List.of(agents(rule.callers().agents())));
      if (!rule.callers().sparedAgents().isEmpty()) {
        tests.add("!" + agents(rule.callers().sparedAgents()));
      }
      if (!rule.hosts().isEmpty()) {
        tests.add(test("%{HTTP_HOST}", ServerSyntax.hostRegex(rule.hosts())));
      }
      List<AddressBlock> spared = rule.callers().sparedAddresses();
      if (!spared.isEmpty()) {
        tests.add("!" + addresses(spared));
      }
      if (!rule.callers().networks().isEmpty()) {
        tests.add(addresses(rule.callers().networks()));
      }
      tests.add(targets(paths.forbidden()));
      if (!paths.excepted().isEmpty()) {
        tests.add("!" + targets(paths.excepted()));
      }
      if (paths.plainOnly()) {
        tests.add("!(" + test("%{THE_REQUEST}", Wildcard.ODD_SPELLING) + ")");
      }
      lines.add("<If \"" + String.join(" \\\n  && ", tests) + "\">");
      lines.add("  Require all denied");
      lines.add("</If>");
    }
    return lines;
  }

  private static String addresses(List<AddressBlock> blocks) {
    return anyOf(blocks.stream().map(block -> "-R '" + block + "'").toList());
  }

  // %{HTTP_USER_AGENT} would add Vary: User-Agent to every response, and so defeat caches.
  private static String agents(List<Wildcard> agents) {
    return anyOf(
        "req_novary('User-Agent')",
        agents.stream().map(agent -> "^" + agent.regex(".", "$", true)).toList());
  }

  // Only the request line has the target as it was sent.
  private static String targets(List<Wildcard> paths) {
    return anyOf(
        "%{THE_REQUEST}",
        paths.stream()
            .map(path -> "^\\S+ " + ServerSyntax.slash(path) + path.regex("\\S", "(?!\\S)", true))
            .toList());
  }

  private static String anyOf(String subject, List<String> regexes) {
    return anyOf(regexes.stream().map(regex -> test(subject, regex)).toList());
  }

  private static String anyOf(List<String> tests) {
    int half = tests.size() / 2;
    List<String> chain =
        tests.size() <= MAX_CHAIN_LENGTH
            ? tests
            : List.of(anyOf(tests.subList(0, half)), anyOf(tests.subList(half, tests.size())));
    return "(" + String.join(OR, chain) + ")";
  }

  private static String test(String subject, String regex) {
    return subject + " =~ m#" + regex + "#";
  }
}
