package logaudit.audit.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import logaudit.audit.kit.Check;
import logaudit.audit.kit.PerRow;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.audit.kit.TopUrls;
import logaudit.audit.result.Breakdown;
import logaudit.audit.result.Report;
import logaudit.base.Hashes;
import logaudit.base.Mergeable;
import logaudit.base.Section;
import logaudit.base.Words;
import logaudit.dedup.Line;
import logaudit.judge.Context;
import logaudit.judge.Judged;

/** Each crawler's URLs against the sitemap: what it left out, and what it fetched besides. */
public final class SitemapCoverage implements Check<SitemapCoverage> {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 10;

  /** In distinct URLs. The two lists are examples. */
  record Figures(
      long listed,
      long crawled,
      long unlisted,
      List<String> neverFetched,
      List<Report.Count> topUnlisted) {}

  private final transient SitemapPages pages;
  private final transient List<String> sample;
  private final PerRow<Covered> rows = new PerRow<>();
  private final transient List<Covered> unlistedHere = new ArrayList<>();
  private transient byte[] target = {};
  private transient int index;

  public SitemapCoverage(SitemapPages pages) {
    this.pages = pages;
    sample = pages.sample();
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    if (!judged.answerable()
        || !judged.request.line.method.equals(Line.GET)
        || !pages.covers(judged.request.host)) {
      return;
    }
    if (!Arrays.equals(target, judged.target())) {
      target = judged.target();
      index = pages.indexOf(target);
    }
    if (index >= 0) {
      // Two spellings of one URL come in different runs, so the listed ones are counted regrouped.
      out.begin(Hashes.of(judged.row(), index), judged.row(), 0, index, 0).end();
    } else if (judged.isPage()) {
      Covered covered = rows.of(judged.row(), Covered::new);
      if (covered.here++ == 0) {
        unlistedHere.add(covered);
      }
    }
  }

  @Override
  public void endUrl(Regrouping out) {
    for (Covered covered : unlistedHere) {
      covered.unlisted++;
      covered.topUnlisted.offer(target, covered.here, 0);
      covered.here = 0;
    }
    unlistedHere.clear();
  }

  @Override
  public void regrouped(Regrouping.Group records, Regrouping out) {
    Covered covered = rows.of(records.subkey(), Covered::new);
    covered.crawled++;
    if (records.record().position() < sample.size()) {
      covered.sampled.set((int) records.record().position());
    }
  }

  @Override
  public void merge(SitemapCoverage other) {
    rows.merge(other.rows);
  }

  @Override
  public void report(Results results) {
    Context context = results.context();
    List<List<String>> table = new ArrayList<>();
    results
        .entries()
        .forEach(
            (row, entry) -> {
              if (entry.answerable()) {
                Figures figures = figures(rows.of(row, Covered::new), context);
                results.add(row, new Breakdown("sitemap", figures, section(figures)));
                table.add(
                    List.of(
                        entry.name(),
                        Words.label(entry.identity()),
                        Words.number(figures.crawled),
                        Words.number(figures.listed - figures.crawled),
                        Words.number(figures.unlisted)));
              }
            });
    results.show(
        Section.of(
            "The sitemap's " + Words.count(pages.size(), "page"),
            new Section.Table(
                List.of(
                    "Crawler", "Identity", "Fetched", "Never fetched", "Unlisted pages fetched"),
                2,
                table)));
  }

  private Figures figures(Covered covered, Context context) {
    return new Figures(
        pages.size(),
        covered.crawled,
        covered.unlisted,
        IntStream.range(0, sample.size())
            .filter(at -> !covered.sampled.get(at))
            .limit(SHOWN)
            .mapToObj(sample::get)
            .map(context::shown)
            .sorted()
            .toList(),
        covered.topUnlisted.list(context).stream()
            .map(url -> new Report.Count(url.text(), url.requests()))
            .toList());
  }

  private static Section section(Figures figures) {
    return Section.folded(
        "",
        new Section.Fact(
            "Sitemap",
            "fetched "
                + Words.number(figures.crawled)
                + " of "
                + Words.count(figures.listed, "listed page")
                + ", and "
                + Words.number(figures.unlisted)
                + " unlisted"),
        new Section.Hits(
            "Not fetched",
            figures.neverFetched.stream().map(url -> new Section.Hit(0, url, "")).toList(),
            figures.listed - figures.crawled - figures.neverFetched.size()),
        new Section.Hits(
            "Unlisted",
            figures.topUnlisted.stream()
                .map(url -> new Section.Hit(url.requests(), url.text(), ""))
                .toList(),
            figures.unlisted - figures.topUnlisted.size()));
  }

  private static final class Covered implements Mergeable<Covered> {
    private static final long serialVersionUID = 1;
    final TopUrls topUnlisted = new TopUrls();

    /** Which pages of the sample it fetched. */
    final BitSet sampled = new BitSet();

    long crawled;
    long unlisted;
    long here;

    @Override
    public void merge(Covered other) {
      topUnlisted.merge(other.topUnlisted);
      sampled.or(other.sampled);
      crawled += other.crawled;
      unlisted += other.unlisted;
    }
  }
}
