package logaudit.block.syntax;

import java.util.List;
import java.util.stream.Collectors;
import logaudit.block.BlockPlan;
import logaudit.block.ServerRule;
import logaudit.block.Wildcard;

/** How one server spells the rules. */
public interface ServerSyntax {
  static ServerSyntax of(BlockPlan.Server server) {
    return switch (server) {
      case NGINX -> new NginxSyntax();
      case APACHE -> new ApacheSyntax();
      case CADDY -> new CaddySyntax();
      case CLOUDFLARE -> new CloudflareSyntax();
    };
  }

  /** Where the output goes, as a sentence. */
  String usage();

  List<String> lines(ServerRule rule);

  /** Keeps a path that starts with * from matching what is no path, such as the empty text. */
  static String slash(Wildcard path) {
    return path.pieces().get(0).isEmpty() ? "(?=/)" : "";
  }

  /** A regex for a Host header, which may have any case, a final dot and a port. */
  static String hostRegex(List<String> hosts) {
    return hosts.stream()
        .map(Wildcard::quote)
        .collect(Collectors.joining("|", "(?i)^(?:", ")\\.?(?::[0-9]+)?$"));
  }
}
