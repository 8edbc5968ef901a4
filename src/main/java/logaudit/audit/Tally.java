package logaudit.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logaudit.base.HttpStatus;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.judge.Caller;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.judge.Study;
import org.jspecify.annotations.Nullable;

/** The audit's counts, apart from those that need requests in time order. */
public final class Tally implements Study<Tally> {
  private static final long serialVersionUID = 1;

  final Counts total = new Counts();
  final @Nullable CrawlerTally[] rows;
  final Traps traps = new Traps();
  final Map<String, Long> unjudgedHosts = new HashMap<>();
  long people;
  long peopleServed;
  long peopleTurnedAway;
  long peopleAssets;
  long unattributedForbidden;

  private final int files;
  private final Set<String> listedHosts;
  private final List<CrawlerTally> onThisUrl = new ArrayList<>();
  private boolean personServedHere;
  private boolean personTurnedAwayHere;

  /** Unjudged hosts beyond {@code listedHosts} are counted together. */
  public Tally(Context context, Set<String> listedHosts) {
    this.listedHosts = listedHosts;
    rows = new CrawlerTally[Caller.rows(context.roster())];
    files = context.sites().files().size();
  }

  /** A request by a crawler that the user did not choose still belongs to the input. */
  public void addUnreported(Request request) {
    total.add(request);
  }

  @Override
  public void add(Judged judged) {
    total.add(judged.request);
    if (judged.crawler == null) {
      addPerson(judged);
      return;
    }
    CrawlerTally row = rows[judged.row()];
    if (row == null) {
      row = new CrawlerTally(files);
      rows[judged.row()] = row;
    }
    if (row.add(judged)) {
      onThisUrl.add(row);
    }
    traps.add(judged);
    if (judged.site == null) {
      String host = judged.request.host;
      String name = host.isEmpty() ? "(no host)" : listedHosts.contains(host) ? host : "(others)";
      unjudgedHosts.merge(name, 1L, Long::sum);
    }
  }

  private void addPerson(Judged judged) {
    Line line = judged.request.line;
    people++;
    peopleAssets += line.asset ? 1 : 0;
    if (HttpStatus.isServed(line.status)) {
      peopleServed++;
      personServedHere = true;
    } else if (isTurnedAway(line.status)) {
      peopleTurnedAway++;
      personTurnedAwayHere = true;
    }
    unattributedForbidden += Suspects.isUnattributedForbidden(judged) ? 1 : 0;
  }

  static boolean isTurnedAway(int status) {
    return status == 403 || status == 429;
  }

  @Override
  public void endUrl() {
    for (int at = 0; at < onThisUrl.size(); at++) {
      onThisUrl.get(at).endUrl(personServedHere, personTurnedAwayHere);
    }
    onThisUrl.clear();
    traps.endUrl();
    personServedHere = false;
    personTurnedAwayHere = false;
  }

  @Override
  public void merge(Tally other) {
    total.merge(other.total);
    traps.merge(other.traps);
    for (int at = 0; at < rows.length; at++) {
      CrawlerTally mine = rows[at];
      CrawlerTally theirs = other.rows[at];
      if (mine == null) {
        rows[at] = theirs;
      } else if (theirs != null) {
        mine.merge(theirs);
      }
    }
    other.unjudgedHosts.forEach((host, count) -> unjudgedHosts.merge(host, count, Long::sum));
    people += other.people;
    peopleServed += other.peopleServed;
    peopleTurnedAway += other.peopleTurnedAway;
    peopleAssets += other.peopleAssets;
    unattributedForbidden += other.unattributedForbidden;
  }
}
