package logaudit.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logaudit.audit.kit.Check;
import logaudit.audit.kit.PerRow;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.judge.Context;
import logaudit.judge.Judged;

/** The counts that every report has, apart from those that need requests in time order. */
public final class Tally implements Check<Tally> {
  private static final long serialVersionUID = 1;

  final Map<String, Long> unjudgedHosts = new HashMap<>();
  final PerRow<CrawlerTally> rows = new PerRow<>();
  long browsers;
  long unattributedForbidden;

  private final int files;
  private final transient Set<String> listedHosts;
  private final transient List<CrawlerTally> onThisUrl = new ArrayList<>();

  /** Unjudged hosts beyond {@code listedHosts} are counted together. */
  Tally(Context context, Set<String> listedHosts) {
    this.listedHosts = listedHosts;
    files = context.sites().files().size();
  }

  @Override
  public Whose whose() {
    return Whose.BOTH;
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    if (judged.crawler == null) {
      browsers++;
      unattributedForbidden += judged.request.line.barePage && judged.isForbiddenToAnyone() ? 1 : 0;
      return;
    }
    CrawlerTally row = rows.get(judged.row());
    if (row == null) {
      row = rows.put(judged.row(), new CrawlerTally(files));
    }
    if (row.add(judged)) {
      onThisUrl.add(row);
    }
    if (judged.site == null && files > 0 && judged.answerable()) {
      String host = judged.request.host;
      unjudgedHosts.merge(
          host.isEmpty() ? "(no host)" : listedHosts.contains(host) ? host : "(others)",
          1L,
          Long::sum);
    }
  }

  @Override
  public void endUrl(Regrouping out) {
    for (int at = 0; at < onThisUrl.size(); at++) {
      onThisUrl.get(at).endUrl();
    }
    onThisUrl.clear();
  }

  @Override
  public void merge(Tally other) {
    rows.merge(other.rows);
    other.unjudgedHosts.forEach((host, count) -> unjudgedHosts.merge(host, count, Long::sum));
    browsers += other.browsers;
    unattributedForbidden += other.unattributedForbidden;
  }

  /** Its counts are the report's entries already. */
  @Override
  public void report(Results results) {}
}
