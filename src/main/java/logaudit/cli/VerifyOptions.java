package logaudit.cli;

import inet.ipaddr.HostName;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import logaudit.base.UserError;
import logaudit.crawler.CrawlerTable;
import logaudit.identity.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whether and how a crawler's address is checked against its name. */
final class VerifyOptions {
  private static final int DNS_PORT = 53;

  @Option(
      names = "--ranges",
      paramLabel = "DIR",
      description = "Add DIR's address lists to the built-in ones: one NAME.json or NAME.txt each.")
  private @Nullable Path ranges;

  @Option(
      names = "--verify",
      description = "Also check addresses online, by the latest lists and by reverse DNS.")
  private boolean verify;

  @Option(
      names = "--dns-server",
      paramLabel = "HOST[:PORT]",
      description = "The DNS server that --verify asks (default: this machine's).")
  private @Nullable String dnsServer;

  @Mixin private CacheOption cache;

  Verifier verifier(CrawlerTable table, Consumer<String> warnings) {
    if (dnsServer != null && !verify) {
      throw new UserError("--dns-server does nothing by itself. Add --verify.");
    }
    Verifier.Online online =
        verify
            ? new Verifier.Online(cache.folder(), dnsServer == null ? null : socket(dnsServer))
            : null;
    return new Verifier(table, ranges, cache.folder(), online, warnings);
  }

  private static InetSocketAddress socket(String server) {
    HostName host = new HostName(server);
    if (server.isBlank() || !host.isValid() || host.getService() != null) {
      throw new UserError(
          "--dns-server cannot be \"" + server + "\". Write it as 192.0.2.53 or [::1]:5353.");
    }
    var socket =
        new InetSocketAddress(host.getHost(), Objects.requireNonNullElse(host.getPort(), DNS_PORT));
    if (socket.isUnresolved()) {
      throw new UserError("--dns-server " + server + " was not found. Give its IP address.");
    }
    return socket;
  }
}
