package logaudit.block;

import java.io.Serializable;
import java.util.List;

/**
 * What to refuse the crawlers that share a set of robots.txt rules, in terms that any server has.
 *
 * @param host empty when the rules are for every host
 * @param agents the User-Agent headers that are refused
 * @param lookalikes other clients' headers that {@code agents} would match
 */
public record ServerRule(
    String host,
    List<String> crawlers,
    List<Wildcard> agents,
    List<Wildcard> lookalikes,
    List<Paths> paths)
    implements Serializable {

  /**
   * Targets that are refused, unless they are excepted.
   *
   * @param plainOnly an exception might also be spelt with escapes, so such a target passes
   */
  public record Paths(List<Wildcard> forbidden, List<Wildcard> excepted, boolean plainOnly)
      implements Serializable {}
}
