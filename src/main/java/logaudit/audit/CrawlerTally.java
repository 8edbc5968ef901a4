package logaudit.audit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import logaudit.audit.kit.Counts;
import logaudit.audit.result.Report;
import logaudit.base.HttpStatus;
import logaudit.base.Mergeable;
import logaudit.dedup.Line;
import logaudit.judge.FetchHistory;
import logaudit.judge.Judged;
import logaudit.verdict.Ruling;
import logaudit.verdict.Verdict;

/** The requests of one crawler under one identity and role. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
final class CrawlerTally implements Mergeable<CrawlerTally> {
  private static final long serialVersionUID = 1;

  final Counts counts = new Counts();
  final ViolationTally violations = new ViolationTally();
  final RuleTally rules = new RuleTally();
  final Map<String, Long> reasons = new HashMap<>();
  final Map<String, Long> fetchStatuses = new HashMap<>();

  private final long[] verdicts = new long[Verdict.values().length];
  private final long[] requestsByFile;
  private final long[] violationsByFile;
  long urls;
  long duringOutage;
  long firstFetch = Long.MAX_VALUE;
  long lastFetch = Long.MIN_VALUE;

  private long bytes;
  private boolean sized;
  private long pages;
  private long served;
  private long refused;
  private long serverErrors;
  private long withoutAddress;
  private boolean onThisUrl;

  CrawlerTally(int files) {
    requestsByFile = new long[files];
    violationsByFile = new long[files];
  }

  /** Returns true for its first request for the current URL. */
  boolean add(Judged judged) {
    Ruling ruling = judged.ruling;
    int violation = ruling.verdict() == Verdict.VIOLATION ? 1 : 0;
    counts.add(judged.request);
    addOutcome(judged);
    verdicts[ruling.verdict().ordinal()]++;
    duringOutage += judged.duringOutage ? 1 : 0;
    if (judged.file() >= 0) {
      requestsByFile[judged.file()]++;
      violationsByFile[judged.file()] += violation;
    }
    if (ruling.rule() != null) {
      rules.add(judged.file(), ruling.rule(), 1, violation);
    }
    if (violation == 1) {
      violations.add(judged);
    } else {
      addBlameless(judged);
    }
    boolean first = !onThisUrl;
    onThisUrl = true;
    return first;
  }

  private void addOutcome(Judged judged) {
    Line line = judged.request.line;
    bytes += Math.max(0, line.size);
    sized |= line.size >= 0;
    pages += judged.isPage() ? 1 : 0;
    served += HttpStatus.isServed(line.status) ? 1 : 0;
    refused += HttpStatus.isRefused(line.status) ? 1 : 0;
    serverErrors += HttpStatus.isServerError(line.status) ? 1 : 0;
    withoutAddress += judged.hidden == Judged.Hidden.NO ? 0 : 1;
  }

  Report.Outcomes outcomes() {
    return new Report.Outcomes(
        sized ? bytes : null, pages, served, refused, serverErrors, withoutAddress);
  }

  private void addBlameless(Judged judged) {
    int status = judged.request.line.status;
    if (judged.ruling.reason() != null) {
      reasons.merge(judged.ruling.reason(), 1L, Long::sum);
    }
    if (FetchHistory.isFetch(judged) && !judged.impostor()) {
      fetchStatuses.merge(Integer.toString(status), 1L, Long::sum);
      firstFetch = Math.min(firstFetch, judged.request.time);
      lastFetch = Math.max(lastFetch, judged.request.time);
    }
  }

  void endUrl() {
    urls++;
    violations.endUrl();
    onThisUrl = false;
  }

  @Override
  public void merge(CrawlerTally other) {
    counts.merge(other.counts);
    violations.merge(other.violations);
    rules.merge(other.rules);

    other.reasons.forEach((reason, count) -> reasons.merge(reason, count, Long::sum));
    other.fetchStatuses.forEach((status, count) -> fetchStatuses.merge(status, count, Long::sum));
    Arrays.setAll(verdicts, at -> verdicts[at] + other.verdicts[at]);
    Arrays.setAll(requestsByFile, at -> requestsByFile[at] + other.requestsByFile[at]);
    Arrays.setAll(violationsByFile, at -> violationsByFile[at] + other.violationsByFile[at]);
    urls += other.urls;
    duringOutage += other.duringOutage;
    bytes += other.bytes;
    sized |= other.sized;
    pages += other.pages;
    served += other.served;
    refused += other.refused;
    serverErrors += other.serverErrors;
    withoutAddress += other.withoutAddress;
    firstFetch = Math.min(firstFetch, other.firstFetch);
    lastFetch = Math.max(lastFetch, other.lastFetch);
  }

  long count(Verdict verdict) {
    return verdicts[verdict.ordinal()];
  }

  /** The robots.txt that it broke most or, failing that, that judged it most. */
  int mainFile() {
    long[] weights = count(Verdict.VIOLATION) > 0 ? violationsByFile : requestsByFile;
    int main = 0;
    for (int file = 1; file < weights.length; file++) {
      main = weights[file] >= weights[main] ? file : main;
    }
    return main;
  }
}
