package logaudit.block;

import java.io.Serializable;
import java.util.List;
import logaudit.base.net.AddressBlock;

/**
 * Whom to refuse where, in terms that any server has.
 *
 * @param crawlers the names that it is aimed at
 * @param hosts empty when the rule is for every host
 */
public record ServerRule(
    Ground ground, List<String> crawlers, Callers callers, List<String> hosts, List<Paths> paths)
    implements Serializable {

  /** Why they are refused. */
  public enum Ground {
    VIOLATIONS,
    EVERYWHERE,
    IMPOSTORS,
    FLEET_HEADER,
    FLEET_NETWORK,
    /** Only what a caller asks beyond its {@link RateLimit} is refused. */
    FLEET_RATE;

    boolean isAgainstFleet() {
      return this == FLEET_HEADER || this == FLEET_NETWORK || this == FLEET_RATE;
    }
  }

  /**
   * The clients that are refused: those with one of the agents, unless they are spared.
   *
   * @param sparedHeaders other clients' whole headers, which {@code agents} would match
   * @param sparedAddresses in order and apart
   * @param networks if there are any, only clients in them are refused
   */
  public record Callers(
      List<Wildcard> agents,
      List<String> sparedHeaders,
      List<AddressBlock> sparedAddresses,
      List<AddressBlock> networks)
      implements Serializable {

    Callers(List<Wildcard> agents, List<String> sparedHeaders, List<AddressBlock> sparedAddresses) {
      this(agents, sparedHeaders, sparedAddresses, List.of());
    }

    public List<Wildcard> sparedAgents() {
      return sparedHeaders.stream().map(Wildcard::of).toList();
    }
  }

  /**
   * Targets that are refused, unless they are excepted.
   *
   * @param plainOnly an exception might also be spelt with escapes, so such a target passes
   */
  public record Paths(List<Wildcard> forbidden, List<Wildcard> excepted, boolean plainOnly)
      implements Serializable {}

  static ServerRule onHeaders(String fleet, List<Wildcard> headers) {
    Callers callers = new Callers(headers, List.of(), List.of());
    return new ServerRule(
        Ground.FLEET_HEADER, List.of(fleet), callers, List.of(), ForbiddenPaths.EVERYWHERE);
  }

  /** Only browsers' headers are refused, so a webhook or a monitor in those networks passes. */
  static ServerRule onNetworks(String fleet, List<AddressBlock> networks) {
    Callers callers =
        new Callers(List.of(Wildcard.of("Mozilla/", "")), List.of(), List.of(), networks);
    return new ServerRule(
        Ground.FLEET_NETWORK, List.of(fleet), callers, List.of(), ForbiddenPaths.EVERYWHERE);
  }

  ServerRule sparing(List<String> headers) {
    Callers fewer = new Callers(callers.agents, headers, callers.sparedAddresses, callers.networks);
    return new ServerRule(ground, crawlers, fewer, hosts, paths);
  }
}
