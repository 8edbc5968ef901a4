package logaudit.block.syntax;

import java.util.List;
import logaudit.block.Block;
import logaudit.block.BlockPattern;
import logaudit.block.BlockRules;

/** How one server spells the rules. */
public interface BlockSyntax {
  static BlockSyntax of(Block.Server server) {
    return switch (server) {
      case NGINX -> new BlockNginx();
      case APACHE -> new BlockApache();
      case CADDY -> new BlockCaddy();
      case CLOUDFLARE -> new BlockCloudflare();
    };
  }

  /** Where the output goes, as a sentence. */
  String usage();

  List<String> lines(BlockRules rules);

  /** Keeps a path that starts with * from matching what is no path, such as the empty text. */
  static String slash(BlockPattern path) {
    return path.pieces().get(0).isEmpty() ? "(?=/)" : "";
  }

  /** A regex for a Host header, which may have any case, a final dot and a port. */
  static String hostRegex(String host) {
    return "(?i)^" + BlockPattern.quote(host) + "\\.?(?::[0-9]+)?$";
  }
}
