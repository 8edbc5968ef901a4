package logaudit.block;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Server rules against crawlers, and what they would have done.
 *
 * @param requests all that were replayed, people's too
 * @param crawlers those with a violation or a refused request, the most refused first
 * @param fleets null unless the user asked for rules against them
 */
public record BlockPlan(
    Server server,
    List<ServerRule> rules,
    long requests,
    List<Effect> crawlers,
    List<Skipped> skipped,
    @Nullable List<FleetAnswer> fleets) {

  /** Who is to enforce the rules. */
  public enum Server {
    NGINX,
    APACHE,
    CADDY,
    CLOUDFLARE
  }

  /**
   * One crawler's logged requests under the rules.
   *
   * @param bytes sent for the requests that the rules refuse
   */
  public record Effect(
      String name, long refused, long bytes, long violations, long violationsRefused)
      implements Serializable {
    Effect plus(Effect other) {
      return new Effect(
          name,
          refused + other.refused,
          bytes + other.bytes,
          violations + other.violations,
          violationsRefused + other.violationsRefused);
    }
  }

  /** A caller that gets no rule. */
  public record Skipped(String name, String reason) {}

  /**
   * What can be done about one fleet.
   *
   * @param noSafeRule why most of its requests pass; null if they do not
   * @param networks those refused, or else the busiest, if the user's database knows their owners
   */
  public record FleetAnswer(
      String id,
      long requests,
      List<ServerRule.Ground> rules,
      @Nullable String noSafeRule,
      List<String> networks) {}

  public long refused() {
    return crawlers.stream().mapToLong(Effect::refused).sum();
  }
}
