package logaudit.probe;

import java.util.List;
import logaudit.base.Finding;
import logaudit.verdict.Explanation;
import org.jspecify.annotations.Nullable;

/**
 * What one crawler meets at one URL.
 *
 * @param hops the URL and each one that it redirects to, as far as they answered
 * @param status of the last answer; null when the chain broke, looped or was too long
 * @param browserStatus the same for a browser's user agent
 * @param content null unless the status is 2xx
 */
public record Probe(
    String url,
    String crawler,
    String userAgent,
    List<Hop> hops,
    @Nullable Integer status,
    @Nullable Integer browserStatus,
    @Nullable Content content,
    Sitemaps sitemaps,
    List<String> notes,
    List<Finding> findings) {

  /**
   * One request of a chain.
   *
   * @param status null when there was no answer
   * @param explanation null when robots.txt is unreachable
   */
  public record Hop(
      String url, @Nullable Integer status, Robots robots, @Nullable Explanation explanation) {}

  /**
   * How a robots.txt answered.
   *
   * @param detail what it answered, in words that follow its URL
   */
  public record Robots(String url, @Nullable Integer status, Effect effect, String detail) {}

  /** What the answer for robots.txt means for the whole site. */
  public enum Effect {
    RULES_APPLY,
    ALLOWS_EVERYTHING,
    OUTAGE
  }

  /**
   * What a page that was served says of itself.
   *
   * @param rendering null unless a browser loaded it
   */
  public record Content(
      String url,
      List<Canonical> canonicals,
      Indexing indexing,
      StructuredData structuredData,
      @Nullable Rendering rendering) {}

  /** An address that the page names as its own, and whether a tag or a header does. */
  public record Canonical(String url, String source) {}

  /** The rules that bind the crawler, the strictest winning, and every rule on the page. */
  public record Indexing(boolean index, boolean follow, List<Directive> directives) {}

  /**
   * One indexing rule.
   *
   * @param name the crawler that it is for; robots stands for all
   */
  public record Directive(String source, String name, String rule, boolean binds) {}

  /** The JSON-LD types, and why each bad block does not parse. */
  public record StructuredData(List<String> types, List<String> errors) {}

  /** What only scripts produce. */
  public record Rendering(List<String> links, List<String> texts) {}

  /**
   * The sitemaps that robots.txt names.
   *
   * @param unread how many more were known when a limit was reached
   * @param listed whether one lists the URL; null when none that was read does, and some were not
   * @param forbidden how many listed URLs the crawler may not fetch
   * @param elsewhere how many are on another scheme, host or port, and so are not judged
   */
  public record Sitemaps(
      List<Sitemap> files,
      int unread,
      @Nullable Boolean listed,
      int forbidden,
      List<String> forbiddenExamples,
      int elsewhere) {}

  /** One sitemap, with the number of its URLs or, for an index, of its sitemaps. */
  public record Sitemap(String url, boolean index, int entries, @Nullable String error) {}
}
