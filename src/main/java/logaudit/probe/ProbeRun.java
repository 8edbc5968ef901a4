package logaudit.probe;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import logaudit.base.Finding;
import logaudit.base.UserError;
import org.jspecify.annotations.Nullable;

/**
 * Every URL probed as every crawler.
 *
 * @param failures the parts of the job that could not be done
 * @param findings of all the probes, each once
 */
public record ProbeRun(
    int schema, List<Probe> probes, List<String> failures, List<Finding> findings) {

  /** A URL that cannot be fetched does not stop the others. */
  public static ProbeRun of(
      List<URI> urls, List<ProbingCrawler> crawlers, @Nullable Chromium browser) {
    List<Probe> probes = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    Prober prober = new Prober(browser, failures::add);
    for (URI url : urls) {
      try {
        crawlers.forEach(crawler -> probes.add(prober.probe(url, crawler)));
      } catch (UserError e) {
        failures.add(e.getMessage());
      }
    }
    List<Finding> findings =
        probes.stream().flatMap(probe -> probe.findings().stream()).distinct().toList();
    return new ProbeRun(1, probes, failures.stream().distinct().toList(), findings);
  }
}
