package logaudit.judge;

import logaudit.crawler.Crawler;
import logaudit.crawler.Role;
import logaudit.identity.Identity;
import logaudit.ingest.Roster;

/** A name, an identity and a role: one row of a report. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public record Caller(Crawler crawler, Identity identity, Role role) implements Standing {
  private static final Identity[] IDENTITIES = Identity.values();
  private static final Role[] ROLES = Role.values();

  /** The three as one number, which is below {@link #rows}. */
  static int row(int crawlerIndex, Identity identity, Role role) {
    return (crawlerIndex * IDENTITIES.length + identity.ordinal()) * ROLES.length + role.ordinal();
  }

  public static int rows(Roster roster) {
    return roster.size() * IDENTITIES.length * ROLES.length;
  }

  public static Caller of(int row, Roster roster) {
    int named = row / ROLES.length;
    return new Caller(
        roster.get(crawlerIndex(row)),
        IDENTITIES[named % IDENTITIES.length],
        ROLES[row % ROLES.length]);
  }

  /** The crawler's number in the roster. */
  public static int crawlerIndex(int row) {
    return row / ROLES.length / IDENTITIES.length;
  }
}
