package logaudit.judge;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import logaudit.base.Words;
import logaudit.dedup.Position;
import logaudit.identity.Identities;
import logaudit.ingest.Browsing;
import logaudit.ingest.Coverage;
import logaudit.ingest.Roster;
import logaudit.ingest.Settings;

/**
 * What the first passes learnt, and verdicts depend on.
 *
 * @param files the logs' names, by the index that a {@link Position} holds
 * @param coverage within the range that the user asked for
 */
public record Context(
    Settings settings,
    List<String> files,
    Sites sites,
    Roster roster,
    Identities identities,
    Coverage coverage,
    Browsing browsing,
    FetchHistory fetches)
    implements Serializable {

  public Context with(FetchHistory newFetches) {
    return new Context(settings, files, sites, roster, identities, coverage, browsing, newFetches);
  }

  /** "access.log:12". */
  public String cite(long position) {
    return Position.cite(files, position);
  }

  /** "6 Aug 2026 10:00 UTC", in the user's zone. */
  public String when(long time) {
    return Words.minute(Instant.ofEpochMilli(time), settings.zone());
  }
}
