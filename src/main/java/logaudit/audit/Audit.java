package logaudit.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import logaudit.audit.checks.Addresses;
import logaudit.audit.checks.ClientFindings;
import logaudit.audit.checks.DeclinedUses;
import logaudit.audit.checks.Delays;
import logaudit.audit.checks.FailedCrawls;
import logaudit.audit.checks.FleetFindings;
import logaudit.audit.checks.LogGaps;
import logaudit.audit.checks.Operators;
import logaudit.audit.checks.Refusals;
import logaudit.audit.checks.RobotsDelivery;
import logaudit.audit.checks.SiteDown;
import logaudit.audit.checks.SitemapCoverage;
import logaudit.audit.checks.SitemapPages;
import logaudit.audit.checks.Takings;
import logaudit.audit.checks.TrapFindings;
import logaudit.audit.checks.Violators;
import logaudit.audit.checks.Visits;
import logaudit.audit.result.Report;
import logaudit.audit.result.Rerun;
import logaudit.audit.result.Results;
import logaudit.audit.result.Traffic;
import logaudit.client.Clients;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerChoice;
import logaudit.fleet.Fleets;
import logaudit.plan.Plan;
import logaudit.query.NetworkNames;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Question.Whose;
import logaudit.trap.Trap;
import logaudit.trap.Traps;
import org.jspecify.annotations.Nullable;

/** The audit: one list of questions, and then what each of them reports. */
public final class Audit {
  /**
   * What the user gave besides the logs and robots.txt.
   *
   * @param crawlersAlone the report must show no other caller than the chosen crawlers
   */
  public record References(
      @Nullable SitemapPages sitemap, NetworkNames networks, Rerun rerun, boolean crawlersAlone) {
    public static final References NONE = new References(null, NetworkNames.NONE);

    public References(@Nullable SitemapPages sitemap, NetworkNames networks) {
      this(sitemap, networks, Rerun.UNKNOWN, false);
    }
  }

  private final List<Question<?>> questions = new ArrayList<>();

  private Audit() {}

  /** {@code more} are answered in the same pass. */
  public static Report of(Plan plan, References given, Question<?>... more) {
    Audit audit = new Audit();
    audit.questions.addAll(List.of(more));
    return audit.run(plan, given);
  }

  private <Q extends Query> Question<Q> ask(String name, Whose whose, Question.Factory<Q> factory) {
    return ask(new Question<>(name, whose, factory));
  }

  private <Q extends Query> Question<Q> ask(Question<Q> question) {
    questions.add(question);
    return question;
  }

  private Report run(Plan plan, References given) {
    Set<String> hosts = plan.hosts();
    SitemapPages pages = given.sitemap;
    CrawlerChoice chosen = plan.context().settings().chosen();
    boolean alone = given.crawlersAlone || !chosen.operators().isEmpty();
    boolean wholeSite = chosen.isAll() && !alone;
    var tally = ask("counts", Whose.ALL, context -> new Tally(context, hosts));
    var traffic = ask("hosts", Whose.ALL, Traffic::new);
    var timelines = ask(Timelines.question(plan.context()));
    var takings = ask("takings", Whose.BOTS, context -> new Takings());
    var operators = ask("operators", Whose.BOTS, Operators::new);
    var visits = ask(Visits.claimed());
    var fleets = ask(alone ? Fleets.question() : Fleets.described());
    var clients = ask(Clients.question());
    var addresses = ask("addresses", Whose.BOTS, Addresses::new);
    var traps = ask(Traps.question());
    var failed = ask("failed crawls", Whose.BOTS, context -> new FailedCrawls());
    var refusals = ask("refusals", Whose.ALL, context -> new Refusals());
    var outages = ask("outages", Whose.ALL, context -> new SiteDown());
    var delays = ask("delays", Whose.BOTS, Delays::new);
    var declined = ask("preferences", Whose.BOTS, context -> new DeclinedUses());
    var sitemap =
        pages == null ? null : ask("sitemap", Whose.BOTS, context -> new SitemapCoverage(pages));
    List<Question<?>> followUps = plan.answerOnce(questions);
    var feigned = Visits.feigned(fleets.answer().members(), clients.answer().feigners());
    var clientUrls = clients.answer().urlsQuestion().filter(any -> wholeSite);
    feigned.ifPresent(followUps::add);
    clientUrls.ifPresent(followUps::add);
    plan.answer(followUps);
    feigned.ifPresent(question -> visits.answer().subtract(question.answer()));

    Reporter reporter =
        new Reporter(plan, tally.answer(), timelines.answer(), traffic.answer(), given.rerun);
    Results results = reporter.results;
    List<Trap> found = traps.answer().found();
    // Findings of the same harm and severity keep this order.
    Violators.report(results);
    timelines.answer().report(results);
    takings.answer().report(results);
    operators.answer().report(results, visits.answer());
    addresses.answer().reportNetworks(results, given.networks);
    addresses.answer().report(results);
    if (wholeSite) {
      outages.answer().report(results);
      ClientFindings.report(
          clients.answer().describe(clientUrls.map(Question::answer)),
          clients.answer().scanners,
          results);
    }
    new FleetFindings(results).report(fleets.answer(), given.networks);
    TrapFindings.report(found, results);
    failed.answer().report(results, found);
    refusals.answer().report(results, failed.answer(), found);
    RobotsDelivery.report(results);
    delays.answer().report(results);
    declined.answer().report(results);
    LogGaps.report(results);
    if (sitemap != null) {
      sitemap.answer().report(results);
    }
    List<String> subjects =
        plan.context().settings().table().all().stream()
            .map(Crawler::operator)
            .filter(name -> chosen.operators().contains(name.toLowerCase(Locale.ROOT)))
            .distinct()
            .sorted()
            .toList();
    return reporter.report(subjects).with(List.of(), pages == null ? List.of() : pages.problems());
  }
}
