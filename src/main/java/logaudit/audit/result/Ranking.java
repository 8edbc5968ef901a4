package logaudit.audit.result;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import logaudit.base.Harm;
import logaudit.base.Hosts;
import logaudit.base.TimeRange;
import logaudit.judge.Context;
import logaudit.judge.Sites;
import logaudit.query.Stake;
import logaudit.query.Sum;

/** Measures each problem's harm, and so decides the headline and the next step. */
public final class Ranking {
  /** For a problem that is no one host's. */
  public static final int WHOLE_SERVER = -1;

  public static final String VIOLATION = "violation";

  // Added to a site's traffic, so that a large share of next to nothing counts for little.
  private static final long FEW_REQUESTS = 100;
  private static final long FEW_BYTES = 10_000_000;

  /** What was seen this near the log's end, or in its last quarter if that is less, goes on. */
  private static final long RECENT = Duration.ofDays(7).toMillis();

  private static final int MAX_HIGHLIGHTS = 2;

  /** {@code sentence} is for the headline, and may be empty. */
  private record Problem(String about, int host, Harm harm, String sentence, Step step) {}

  private final Traffic traffic;
  private final Stake wholeServer;
  private final List<String> hosts;
  private final List<Integer> sites;
  private final long recently;
  private final List<Problem> problems = new ArrayList<>();

  public Ranking(Context context, Traffic traffic) {
    this.traffic = traffic;
    wholeServer = traffic.wholeServer();
    hosts = context.sites().hosts();
    sites = traffic.sites();
    TimeRange span = context.coverage().isEmpty() ? TimeRange.ALL : context.coverage().span();
    recently = span.to() - Math.min(RECENT, (span.to() - span.from()) / 4);
  }

  /** The hosts that findings may be about. */
  public List<Integer> sites() {
    return sites;
  }

  public String name(int host) {
    return host == WHOLE_SERVER ? "" : hosts.get(host);
  }

  /** A condition for {@link Rerun#top}, where there are several sites. */
  public String where(int host) {
    return sites.size() == 1 || name(host).isEmpty()
        ? ""
        : "host=" + name(host) + "," + Hosts.otherName(name(host));
  }

  public Stake whole(int host) {
    return host == WHOLE_SERVER ? wholeServer : traffic.of(host).all;
  }

  public Harm harm(int host, Sum part) {
    return harm(
        host, part.requests, part.bytes, part instanceof Stake stake ? stake.search : 0, part.last);
  }

  public Harm harm(int host, long requests, long bytes, long search, long last) {
    Stake whole = whole(host);
    double ofRequests =
        Math.max(
            (double) requests / (whole.requests + FEW_REQUESTS),
            (double) search / (whole.search + FEW_REQUESTS));
    return new Harm(
        Math.max(ofRequests, (double) bytes / (whole.bytes + FEW_BYTES)), last >= recently);
  }

  /** Of two that do the same harm, the one that was added first comes first. */
  public void add(String about, int host, Harm harm, String sentence, Step step) {
    boolean named = sites.size() > 1 && !name(host).isEmpty() && !sentence.isEmpty();
    problems.add(
        new Problem(about, host, harm, named ? name(host) + ": " + sentence : sentence, step));
  }

  private Stream<Problem> ranked() {
    return problems.stream().sorted(Comparator.comparingDouble(problem -> -problem.harm.weight()));
  }

  public List<String> highlights() {
    return ranked()
        .filter(problem -> problem.harm.matters() && !problem.sentence.isEmpty())
        .limit(MAX_HIGHLIGHTS)
        .map(Problem::sentence)
        .toList();
  }

  /** The worst problem that matters. Failing that a violation's, and then {@code otherwise}. */
  public Report.Next next(Step otherwise) {
    List<Problem> open = ranked().filter(problem -> !problem.step.text().isEmpty()).toList();
    return open.stream()
        .filter(problem -> problem.harm.matters())
        .findFirst()
        .or(() -> open.stream().filter(problem -> problem.about.equals(VIOLATION)).findFirst())
        .map(
            problem ->
                new Report.Next(
                    problem.about,
                    problem.step,
                    problem.harm.matters() && !problem.sentence.isEmpty()))
        .orElse(new Report.Next(null, otherwise, false));
  }

  /** The one that needs attention first. */
  public List<Report.SiteRow> rows(Sites given) {
    Map<Integer, Problem> worst = new HashMap<>();
    ranked()
        .filter(problem -> problem.harm.weight() > 0)
        .forEach(problem -> worst.putIfAbsent(problem.host, problem));
    List<Report.SiteRow> rows = new ArrayList<>();
    for (int host : sites) {
      Traffic.OfHost counts = traffic.of(host);
      Problem problem = worst.get(host);
      rows.add(
          new Report.SiteRow(
              name(host),
              counts.all.requests,
              counts.crawlers.count,
              host < given.all().size() ? counts.violations.count : null,
              problem == null ? null : problem.about,
              problem == null ? Harm.NONE : problem.harm));
    }
    rows.sort(
        Comparator.comparingDouble((Report.SiteRow row) -> -row.harm().weight())
            .thenComparingLong(row -> -row.requests()));
    return rows;
  }
}
