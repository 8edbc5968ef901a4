package logaudit.report.nightly;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import logaudit.base.Printable;

/** The latest day in Prometheus's text format, for node_exporter's textfile collector. */
public final class Metrics {
  private static final int MAX_LABEL_LENGTH = 80;

  private final PrintWriter out;

  private Metrics(PrintWriter out) {
    this.out = out;
  }

  public static void write(Trends trends, PrintWriter out) {
    Metrics metrics = new Metrics(out);
    metrics.gauge(
        "last_run_timestamp_seconds",
        "When the job last ran to its end.",
        trends.now().getEpochSecond());
    metrics.gauge(
        "last_new_lines_timestamp_seconds",
        "When a run last found new log lines.",
        trends.lastGrowth().getEpochSecond());
    metrics.gauge(
        "robots_reachable",
        "1 if the last run could read every robots.txt.",
        trends.robotsReachable() ? 1 : 0);
    trends.latest().ifPresent(day -> metrics.day(day, trends.zone()));
  }

  private void day(Trends.Day day, ZoneId zone) {
    gauge(
        "day_start_timestamp_seconds",
        "The day that the figures below describe.",
        day.date().atStartOfDay(zone).toEpochSecond());
    gauge("requests", "The day's requests, by people and crawlers.", day.requests());
    gauge("unreadable_lines", "The day's log lines that could not be read.", day.unreadable());
    gauge("violations", "The day's crawler requests that robots.txt forbids.", day.violations());
    byCrawler(
        "crawler_requests", "The day's requests by one crawler.", day, Trends.Tally::requests);
    byCrawler(
        "crawler_violations",
        "The day's violations by one crawler.",
        day,
        Trends.Tally::violations);
  }

  private void gauge(String name, String help, long value) {
    head(name, help);
    out.print("logaudit_" + name + " " + value + "\n");
  }

  private void byCrawler(
      String name, String help, Trends.Day day, ToLongFunction<Trends.Tally> figure) {
    // Names that are cut to the same label share a series: a repeated one would void the file.
    Map<String, Long> series = new TreeMap<>();
    for (Trends.Tally tally : day.crawlers()) {
      series.merge(
          Printable.of(tally.crawler(), MAX_LABEL_LENGTH), figure.applyAsLong(tally), Long::sum);
    }
    head(name, help);
    series.forEach(
        (crawler, value) -> {
          String label = crawler.replace("\\", "\\\\").replace("\"", "\\\"");
          out.print("logaudit_" + name + "{crawler=\"" + label + "\"} " + value + "\n");
        });
  }

  private void head(String name, String help) {
    out.print("# HELP logaudit_" + name + " " + help + "\n# TYPE logaudit_" + name + " gauge\n");
  }
}
