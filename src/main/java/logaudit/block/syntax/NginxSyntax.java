package logaudit.block.syntax;

import java.util.ArrayList;
import java.util.List;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** Uses set and if, not map, so that one include in the server block is all that it takes. */
final class NginxSyntax implements ServerSyntax {
  private static final String AGENT = "$http_user_agent";

  // It stays empty for other clients, so their requests cost almost nothing.
  private static final String TARGET = "$logaudit_target";
  private static final String REFUSE = "$logaudit_refuse";

  @Override
  public String usage() {
    return "Save this as a file, include it at the top of the site's server block, and reload nginx.";
  }

  @Override
  public List<String> lines(ServerRule rules) {
    List<String> lines = new ArrayList<>();
    lines.add("set " + TARGET + " \"\";");
    rules.agents().forEach(agent -> lines.add(set(TARGET, "$request_uri", AGENT, regex(agent))));
    rules.lookalikes().forEach(agent -> lines.add(set(TARGET, "\"\"", AGENT, regex(agent))));
    if (!rules.host().isEmpty()) {
      String host = ServerSyntax.hostRegex(rules.host());
      lines.add("if ($host !~ \"" + host + "\") { set " + TARGET + " \"\"; }");
    }
    for (ServerRule.Paths paths : rules.paths()) {
      lines.add("set " + REFUSE + " 0;");
      for (Wildcard path : paths.forbidden()) {
        lines.add(set(REFUSE, "1", TARGET, ServerSyntax.slash(path) + regex(path)));
      }
      paths.excepted().forEach(path -> lines.add(set(REFUSE, "0", TARGET, regex(path))));
      if (paths.plainOnly()) {
        lines.add(set(REFUSE, "0", TARGET, Wildcard.ODD_SPELLING));
      }
      lines.add("if (" + REFUSE + ") { return 403; }");
    }
    return lines;
  }

  private static String regex(Wildcard pattern) {
    return "^" + pattern.regex(".", "$", true);
  }

  private static String set(String variable, String value, String subject, String regex) {
    return "if (" + subject + " ~ \"" + regex + "\") { set " + variable + " " + value + "; }";
  }
}
