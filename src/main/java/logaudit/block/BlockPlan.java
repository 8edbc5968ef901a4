package logaudit.block;

import java.util.List;

/**
 * Server rules against the crawlers that ignore robots.txt, and what they would have done.
 *
 * @param requests all that were replayed, people's too
 * @param crawlers those with a violation or a refused request, the most refused first
 */
public record BlockPlan(
    Server server,
    List<ServerRule> rules,
    long requests,
    List<Effect> crawlers,
    List<Skipped> skipped) {

  /** Who is to enforce the rules. */
  public enum Server {
    NGINX,
    APACHE,
    CADDY,
    CLOUDFLARE
  }

  /** One crawler's logged requests under the rules. */
  public record Effect(String name, long refused, long violations, long violationsRefused) {
    Effect plus(Effect other) {
      return new Effect(
          name,
          refused + other.refused,
          violations + other.violations,
          violationsRefused + other.violationsRefused);
    }
  }

  /** A violator that gets no rule. */
  public record Skipped(String name, String reason) {}

  public long refused() {
    return crawlers.stream().mapToLong(Effect::refused).sum();
  }
}
