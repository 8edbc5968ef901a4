package logaudit.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import logaudit.ingest.Needs;
import logaudit.ingest.Settings;
import logaudit.judge.Pipeline;
import org.jspecify.annotations.Nullable;

/** The audit: one list of checks, put to logs that have been read. */
public final class Audit {
  private Audit() {}

  /** In the order in which they report, which is also that of findings of one severity. */
  private static List<Check.Kind> checks(
      Settings settings, @Nullable SitemapPages sitemap, Set<String> hosts) {
    List<Check.Kind> checks =
        new ArrayList<>(
            List.of(
                Check.Kind.of(context -> new Tally(context, hosts)),
                Check.Kind.of(Timelines::new),
                Check.Kind.of(context -> new Takings()),
                Operators.kind(settings),
                Check.Kind.of(context -> new HiddenAddresses()),
                Check.Kind.of(context -> new Traps()),
                Check.Kind.of(context -> new ServerErrors()),
                Check.Kind.of(context -> new Refusals()),
                Check.Kind.of(context -> new RobotsDelivery()),
                Check.Kind.of(Delays::new),
                Check.Kind.of(context -> new DeclinedUses()),
                Check.Kind.of(context -> new Unnamed()),
                Check.Kind.of(context -> new LogGaps())));
    if (sitemap != null) {
      checks.add(Check.Kind.of(context -> new SitemapCoverage(sitemap)));
    }
    return checks;
  }

  /** What reading must keep for the checks. */
  public static Needs needs(Settings settings) {
    return checks(settings, null, Set.of()).stream()
        .map(Check.Kind::needs)
        .reduce(Needs.NOTHING, Needs::and);
  }

  public static Report of(Pipeline pipeline) {
    return of(pipeline, null);
  }

  public static Report of(Pipeline pipeline, @Nullable SitemapPages sitemap) {
    CheckRun run =
        CheckRun.of(checks(pipeline.context().settings(), sitemap, pipeline.hosts()), pipeline);
    return new Reporter(pipeline.context(), run)
        .report(pipeline.logs().summary(run.duplicates, run.crowded));
  }
}
