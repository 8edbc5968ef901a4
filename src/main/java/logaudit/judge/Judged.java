package logaudit.judge;

import java.util.Objects;
import logaudit.crawler.Crawler;
import logaudit.dedup.Request;
import logaudit.identity.Identity;
import logaudit.ingest.Roster;
import logaudit.verdict.CrawlerRules;
import logaudit.verdict.Ruling;
import org.jspecify.annotations.Nullable;

/** A request with its verdict. The judge fills the same instance again for each request. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class Judged {
  private static final Identity[] IDENTITIES = Identity.values();
  private static final byte[] NOT_KEPT = {};

  public Request request = new Request();

  /** Null for a person. */
  public @Nullable Crawler crawler;

  /** The crawler's number in the roster, or Roster.PERSON. */
  public int crawlerIndex;

  public Identity identity = Identity.CLAIMED;

  /** Null when no robots.txt was given for the host. */
  public @Nullable Site site;

  /** The version that was live, among the site's; -1 when none is known. */
  public int version;

  /** What that version asks of the crawler. For a person, what it asks of {@code *}. */
  public @Nullable CrawlerRules rules;

  /** People are never judged, so theirs is UNJUDGED. */
  public Ruling ruling = Ruling.UNJUDGED;

  /** robots.txt was answering this operator with 5xx or 429. */
  public boolean duringOutage;

  /** Path and query. A person's is empty unless the run keeps it. */
  public byte[] target() {
    return Objects.requireNonNullElse(request.line.target, NOT_KEPT);
  }

  /** The crawler and identity as one number, which names a row of the report. */
  public int row() {
    return crawlerIndex * IDENTITIES.length + identity.ordinal();
  }

  public static int rows(Roster roster) {
    return roster.size() * IDENTITIES.length;
  }

  public static Crawler crawlerOf(int row, Roster roster) {
    return roster.get(row / IDENTITIES.length);
  }

  public static Identity identityOf(int row) {
    return IDENTITIES[row % IDENTITIES.length];
  }

  /** The live version among all the sites' versions; -1 when none is known. */
  public int file() {
    return site == null || version < 0 ? -1 : site.firstFile() + version;
  }
}
