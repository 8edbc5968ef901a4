package logaudit.audit.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import logaudit.base.Count;
import logaudit.base.Finding;
import logaudit.base.FindingCode;
import logaudit.base.Harm;
import logaudit.base.Words;
import logaudit.client.Client;
import logaudit.crawler.Crawler;
import logaudit.crawler.Role;
import logaudit.fleet.Fleet;
import logaudit.identity.Identity;
import logaudit.ingest.Gap;
import logaudit.ingest.Rejected;
import logaudit.judge.Standing;
import logaudit.query.Example;
import logaudit.robots.RobotsFile;
import org.jspecify.annotations.Nullable;

/**
 * The audit's result, from which every format is written. docs/reports.md describes its keys.
 *
 * @param crawlers one for each name, identity and role: the crawlers, worst first, then the rest
 * @param highlights the most harmful problems and then any caveat, a sentence each, for the
 *     headline
 * @param subjects the companies that the report is about; empty if it is about all
 * @param proposedRules lines that would close a crawl trap
 */
public record Report(
    int schema,
    String version,
    Next next,
    List<SiteRow> sites,
    Input input,
    Period period,
    List<RobotsUsed> robots,
    List<Entry> crawlers,
    List<Client> clients,
    List<Fleet> fleets,
    People people,
    List<Count> unjudgedHosts,
    List<Finding> findings,
    List<String> proposedRules,
    List<String> assumptions,
    List<String> highlights,
    List<Operator> operators,
    List<Purpose> purposes,
    @JsonIgnore List<String> subjects,
    @JsonIgnore Rerun rerun,
    @JsonIgnore List<Breakdown> breakdowns) {

  public static final int SCHEMA = 1;

  @JsonProperty
  @JsonUnwrapped
  Map<String, @Nullable Object> breakdownsByKey() {
    return Breakdown.byKey(breakdowns);
  }

  public boolean has(FindingCode code) {
    return findings.stream().anyMatch(finding -> finding.code() == code);
  }

  /** The entries that count as their crawler's. */
  public List<Entry> answerable() {
    return crawlers.stream().filter(Entry::answerable).toList();
  }

  /** Violations that count against a crawler's operator. */
  public long violations() {
    return sum(Entry::violations);
  }

  /** Of the entries that count as their crawler's. */
  public long sum(ToLongFunction<Entry> figure) {
    return crawlers.stream().filter(Entry::answerable).mapToLong(figure).sum();
  }

  public Report with(List<Finding> more, List<String> notes) {
    return with(more, notes, List.of());
  }

  /** The same with more findings, notes on what was read, and sentences for the headline. */
  public Report with(List<Finding> more, List<String> notes, List<String> warnings) {
    return new Report(
        schema,
        version,
        next,
        sites,
        new Input(
            input.lines,
            input.unreadable,
            input.requests,
            input.requestsMin,
            input.requestsMax,
            input.copies,
            input.failedAttempts,
            input.internal,
            input.duplicateLines,
            input.files,
            input.formats,
            input.unreadableByReason,
            input.layers,
            Stream.concat(input.notes.stream(), notes.stream()).toList()),
        period,
        robots,
        crawlers,
        clients,
        fleets,
        people,
        unjudgedHosts,
        Stream.concat(more.stream(), findings.stream()).sorted(Finding.BY_HARM).toList(),
        proposedRules,
        assumptions,
        Stream.concat(highlights.stream(), warnings.stream()).toList(),
        operators,
        purposes,
        subjects,
        rerun,
        breakdowns);
  }

  /** The same with fewer entries. */
  public Report only(Predicate<Entry> kept) {
    return new Report(
        schema,
        version,
        next,
        sites,
        input,
        period,
        robots,
        crawlers.stream().filter(kept).toList(),
        clients,
        fleets,
        people,
        unjudgedHosts,
        findings,
        proposedRules,
        assumptions,
        highlights,
        operators,
        purposes,
        subjects,
        rerun,
        breakdowns);
  }

  /** Crawlers came, but no robots.txt was known for any of their requests. */
  public boolean judgedNothing() {
    return !answerable().isEmpty()
        && answerable().stream().allMatch(entry -> entry.unjudged == entry.requests);
  }

  /**
   * Lines are requests, copies, failed attempts, internal or unreadable.
   *
   * @param duplicateLines lines that another file also holds; they are not among {@code lines}
   * @param layers the lanes that were taken for inner layers
   */
  public record Input(
      long lines,
      long unreadable,
      long requests,
      long requestsMin,
      long requestsMax,
      long copies,
      long failedAttempts,
      long internal,
      long duplicateLines,
      long files,
      List<String> formats,
      List<Rejected> unreadableByReason,
      List<String> layers,
      List<String> notes)
      implements Serializable {}

  /**
   * The one thing to do next.
   *
   * @param about a finding's code, "violation", or null
   * @param leads the first of the highlights is about it, and opens the report
   */
  public record Next(@Nullable String about, @JsonIgnore Step step, @JsonIgnore boolean leads) {
    @JsonProperty(index = 1)
    String text() {
      return step.text();
    }

    @JsonProperty(index = 2)
    List<String> commands() {
      return step.commands();
    }
  }

  /**
   * One site of the server.
   *
   * @param violations null without its robots.txt
   * @param worst what harms it most, as {@link Next#about} would name it
   */
  public record SiteRow(
      String host,
      long requests,
      long crawlerRequests,
      @Nullable Long violations,
      @Nullable String worst,
      Harm harm) {}

  /** The time that the log covers. Its ends are null when the range holds no line. */
  public record Period(
      @Nullable Instant start,
      @Nullable Instant end,
      String zone,
      long windowSeconds,
      List<Gap> gaps)
      implements Serializable {}

  /** One version of one host's robots.txt, and the requests that its lines decided. */
  public record RobotsUsed(
      String source,
      String host,
      String chosenBy,
      @Nullable Instant liveFrom,
      int size,
      String sha256,
      List<RuleHits> rules,
      @JsonIgnore RobotsFile file)
      implements Serializable {}

  /** A line of the robots.txt {@code source}, with the requests that it decided. */
  public record RuleHits(int line, String text, long violations, long requests, String source)
      implements Serializable {}

  /** One name under one identity and role. {@code kind} is "known" or "other". */
  public record Entry(
      String name,
      String kind,
      Identity identity,
      Role role,
      String operator,
      Crawler.Purpose purpose,
      boolean ai,
      String group,
      String groupReason,
      long lines,
      long requests,
      long requestsMin,
      long requestsMax,
      long copies,
      long failedAttempts,
      long addresses,
      long urls,
      long allowed,
      long violations,
      long exempt,
      long grace,
      long uncertain,
      long unjudged,
      List<Count> reasons,
      long duringRobotsOutage,
      @Nullable Violations violationDetail,
      List<RuleHits> rules,
      RobotsFetches robotsFetches,
      Pace pace,
      List<Window> windows,
      @JsonUnwrapped Outcomes outcomes,
      @JsonIgnore List<Breakdown> breakdowns)
      implements Standing {
    @JsonProperty
    @JsonUnwrapped
    Map<String, @Nullable Object> breakdownsByKey() {
      return Breakdown.byKey(breakdowns);
    }

    /** The violations that it still gets away with. */
    public long trespass() {
      return violationDetail == null || violationDetail.nowRefused != null
          ? 0
          : violationDetail.trespass;
    }

    /** Sent to it; null if the log records no sizes. */
    public @Nullable Long bytes() {
      return outcomes.bytes;
    }
  }

  /**
   * How the server answered all of a caller's requests.
   *
   * @param bytes null if the log records no sizes
   * @param requestsWithoutAddress those for which the log shows a proxy's address, or none
   */
  public record Outcomes(
      @Nullable Long bytes,
      long pages,
      long served,
      long refused,
      long askedToPay,
      long serverErrors,
      long requestsWithoutAddress,
      Instant first,
      Instant last) {}

  /**
   * What one operator's crawlers took, and what its products sent back.
   *
   * @param first null, like {@code last}, if no crawler of its came
   * @param visits null if the log records no referers, or we know no product that could send one
   */
  public record Operator(
      String name,
      boolean ai,
      long requests,
      long verifiedRequests,
      long pages,
      long distinctPages,
      long aiPages,
      long aiDistinctPages,
      @Nullable Long bytes,
      long violations,
      @Nullable Instant first,
      @Nullable Instant last,
      @Nullable Long visits,
      @Nullable Long aiVisits) {
    /** "1,731 fetches of 81 pages". */
    public static String fetches(long pages, long distinct) {
      return Words.count(pages, "fetch") + " of " + Words.count(distinct, "page");
    }

    /** Pages that its AI crawlers fetched for each visit that its AI products sent, or for none. */
    public long bargain() {
      return aiVisits == null ? -1 : aiPages / Math.max(1, aiVisits);
    }
  }

  /** What the crawlers with one purpose took. */
  public record Purpose(
      String name, boolean ai, long requests, long pages, @Nullable Long bytes, long violations) {}

  /**
   * A violator that still asks, but has only been refused since some time.
   *
   * @param bytesSaved at the size of the answers that it used to be served
   */
  public record NowRefused(Instant since, long servedBefore, long refused, long bytesSaved)
      implements Serializable {}

  /**
   * A crawler's violations, with the range that doubtful merges leave.
   *
   * @param beacons those that a page's own script sent while the crawler rendered it
   * @param trespass those that were neither beacons nor refused
   */
  public record Violations(
      long min,
      long max,
      Instant first,
      Instant last,
      long addresses,
      long urls,
      long bytes,
      long served,
      long redirected,
      long refused,
      long failed,
      long beacons,
      @JsonIgnore long trespass,
      List<Count> topUrls,
      List<Example> examples,
      @Nullable NowRefused nowRefused)
      implements Serializable {}

  /** A crawler's own fetches of /robots.txt. Each count's text is a status. */
  public record RobotsFetches(
      long requests, @Nullable Instant first, @Nullable Instant last, List<Count> statuses)
      implements Serializable {}

  /** How fast a crawler came. Percentiles are null when there is nothing to measure. */
  public record Pace(
      long peakPerSecond,
      long peakPerMinute,
      @Nullable Percentiles gapSeconds,
      @Nullable Percentiles responseSeconds,
      double responseSecondsTotal)
      implements Serializable {}

  /** Accurate to three digits. */
  public record Percentiles(double p50, double p90, double p99, double max)
      implements Serializable {}

  /** A window in which the crawler made a request. */
  public record Window(Instant start, long requests, long addresses, long violations)
      implements Serializable {}

  /**
   * Requests with a browser's or an app's header, whoever sent them. They are never judged.
   *
   * @param unattributedForbidden page requests with no referer, for URLs forbidden to {@code *}
   */
  public record People(long requests, long unattributedForbidden) implements Serializable {}
}
