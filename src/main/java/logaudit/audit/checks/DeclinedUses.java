package logaudit.audit.checks;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import logaudit.audit.kit.Check;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.judge.Judged;
import logaudit.robots.Rule;

/** Pages fetched for a purpose that the site's Content-Signal or Content-Usage line declines. */
public final class DeclinedUses implements Check<DeclinedUses> {
  private static final long serialVersionUID = 1;

  /** Some pages, and the first of the lines that decline them. */
  private record Exposure(long pages, Rule rule) implements Serializable {
    Exposure and(Exposure other) {
      int order =
          rule.line() != other.rule.line()
              ? rule.line() - other.rule.line()
              : rule.text().compareTo(other.rule.text());
      return new Exposure(pages + other.pages, order <= 0 ? rule : other.rule);
    }
  }

  private final Map<Integer, Exposure> byCrawler = new TreeMap<>();

  @Override
  public void add(Judged judged, Regrouping out) {
    Rule rule = judged.rules == null ? null : judged.rules.preferences().declining(judged.target());
    if (rule != null && judged.answerable() && judged.isPage()) {
      byCrawler.merge(judged.crawlerIndex, new Exposure(1, rule), Exposure::and);
    }
  }

  @Override
  public void merge(DeclinedUses other) {
    other.byCrawler.forEach(
        (crawler, exposure) -> byCrawler.merge(crawler, exposure, Exposure::and));
  }

  @Override
  public void report(Results results) {
    byCrawler.entrySet().stream()
        .sorted(Comparator.comparingLong(each -> -each.getValue().pages))
        .forEach(
            each -> {
              Crawler crawler = results.context().roster().get(each.getKey());
              Exposure exposure = each.getValue();
              results.find(
                  new Finding(
                      FindingCode.AGAINST_PREFERENCE,
                      Severity.INFO,
                      crawler.name(),
                      exposure.rule.line(),
                      crawler.name()
                          + " fetched "
                          + Words.count(exposure.pages, "page")
                          + ". Its purpose is "
                          + Words.label(crawler.purpose())
                          + ", which robots.txt declines with \""
                          + exposure.rule.text()
                          + "\". That is exposure and no violation: a log cannot show how a page is used.",
                      "To keep it out, have logaudit fix forbid it, with --disallow "
                          + Words.label(crawler.purpose())
                          + "."));
            });
  }
}
