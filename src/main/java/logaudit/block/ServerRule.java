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
    IMPOSTORS
  }

  /**
   * The clients that are refused: those with one of the agents, unless they are spared.
   *
   * @param sparedHeaders other clients' whole headers, which {@code agents} would match
   * @param sparedAddresses in order and apart
   */
  public record Callers(
      List<Wildcard> agents, List<String> sparedHeaders, List<AddressBlock> sparedAddresses)
      implements Serializable {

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

  ServerRule sparing(List<String> headers) {
    Callers fewer = new Callers(callers.agents, headers, callers.sparedAddresses);
    return new ServerRule(ground, crawlers, fewer, hosts, paths);
  }
}
