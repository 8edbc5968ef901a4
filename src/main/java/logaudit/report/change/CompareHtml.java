package logaudit.report.change;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logaudit.base.Words;
import logaudit.change.compare.Comparison;
import logaudit.change.compare.Comparison.Entry;
import logaudit.change.compare.Comparison.Trend;
import logaudit.report.audit.CrawlerHtml;
import logaudit.report.kit.Chart;
import logaudit.report.kit.Html;
import org.jspecify.annotations.Nullable;

/** A comparison as one page. html/compare.mustache calls the methods that are not private. */
public final class CompareHtml {
  private static final int MAX_COLUMNS = 90;
  private static final int MAX_CARDS = 25;

  private final Comparison comparison;
  private final CompareWords words;
  private final ZoneId zone;
  private final String warning;

  record Figure(String label, String before, String after, String remark) {}

  /** One measured crawler in full. */
  record Card(
      String headline,
      String tone,
      @Nullable Chart chart,
      List<Figure> measures,
      List<Html.Fact> facts,
      List<CrawlerHtml.Proof> proofs) {}

  /** A row of the table of all crawlers. */
  record Row(String name, String verdict, String tone, List<String> forbidden, List<String> more) {}

  private CompareHtml(Comparison comparison, String warning) {
    this.warning = warning;
    this.comparison = comparison;
    words = new CompareWords(comparison);
    zone = ZoneId.of(comparison.zone());
  }

  public static void write(Comparison comparison, PrintWriter out) {
    write(comparison, List.of(), out);
  }

  /** With links to other pages at the top. */
  public static void write(Comparison comparison, List<Html.Link> links, PrintWriter out) {
    write(comparison, "", links, out);
  }

  /** Led by a {@code warning} about the figures, unless that is empty. */
  public static void write(
      Comparison comparison, String warning, List<Html.Link> links, PrintWriter out) {
    CompareHtml page = new CompareHtml(comparison, warning);
    Html.write(page.subject(), "compare", page, links, out);
  }

  String subject() {
    return "Before and after the change of "
        + Words.minute(comparison.changedAt(), zone)
        + (comparison.host().isEmpty() ? "" : " on " + comparison.host());
  }

  String warning() {
    return warning;
  }

  String answer() {
    return words.answer().get(0);
  }

  String restOfAnswer() {
    return words.answer().stream().skip(1).collect(Collectors.joining(" "));
  }

  String answerTone() {
    return warning.isEmpty() ? CompareOutcome.toneOfAll(comparison) : "bad";
  }

  /** With one crawler, its headline is the page's. */
  boolean several() {
    return comparison.measured().size() > 1;
  }

  List<Card> cards() {
    return CompareOutcome.ranked(comparison).stream().limit(MAX_CARDS).map(this::card).toList();
  }

  boolean hasCrawlers() {
    return !comparison.crawlers().isEmpty();
  }

  List<Row> crawlers() {
    return comparison.crawlers().stream().map(CompareHtml::row).toList();
  }

  List<Html.Fact> facts() {
    return List.of(
        new Html.Fact("Newcomers", words.newcomers()),
        new Html.Fact("Windows", words.windows()),
        new Html.Fact("Notes", comparison.notes()));
  }

  private static Row row(Entry entry) {
    long before = entry.before().forbidden();
    long after = entry.after().forbidden();
    return new Row(
        entry.name(),
        before + after == 0 ? "" : CompareWords.verdict(entry),
        CompareOutcome.of(entry).tone,
        List.of(Words.number(before), Words.number(after)),
        Stream.of(
                entry.before().served(),
                entry.after().served(),
                entry.before().requests(),
                entry.after().requests())
            .map(Words::number)
            .toList());
  }

  private Card card(Entry entry) {
    return new Card(
        words.headline(entry),
        CompareOutcome.of(entry).tone,
        entry.verdict() == Trend.NO_DATA ? null : chart(entry),
        words.figures(entry).stream()
            .skip(1)
            .map(row -> new Figure(row.get(0), row.get(1), row.get(2), row.get(3)))
            .toList(),
        List.of(
            new Html.Fact("Change", words.change(entry)),
            new Html.Fact("Unproven", words.unproven(entry)),
            new Html.Fact("Next", words.next(entry))),
        CrawlerHtml.Proof.of(entry.examples(), zone));
  }

  private Chart chart(Entry entry) {
    int bins = entry.before().bins().size() + entry.after().bins().size();
    int binsPerColumn = Math.max(1, (bins + MAX_COLUMNS - 1) / MAX_COLUMNS);
    List<Long> before = merge(entry.before().bins(), binsPerColumn);
    List<Long> after = merge(entry.after().bins(), binsPerColumn);
    List<Chart.Column> columns = columns("Before", before.size());
    columns.addAll(columns("After", after.size()));
    Chart.Marker change =
        new Chart.Marker(
            before.size(), "Rules changed on " + Words.minute(comparison.changedAt(), zone));
    before.addAll(Collections.nCopies(after.size(), 0L));
    after.addAll(0, Collections.nCopies(columns.size() - after.size(), 0L));
    long seconds = Math.max(1, Math.round(comparison.binSeconds() * binsPerColumn));
    return new Chart(
        "Forbidden requests; a bar is about "
            + Words.duration(Duration.ofSeconds(seconds))
            + " of covered time",
        columns,
        List.of(new Chart.Series("Before", before), new Chart.Series("After", after)),
        List.of(change));
  }

  private static List<Chart.Column> columns(String side, int count) {
    List<Chart.Column> columns = new ArrayList<>();
    for (int part = 1; part <= count; part++) {
      String label = side + ", part " + part + " of " + count;
      columns.add(new Chart.Column(label, part == 1 ? side : "", false));
    }
    return columns;
  }

  private static List<Long> merge(List<Long> bins, int binsPerColumn) {
    List<Long> merged = new ArrayList<>();
    for (int from = 0; from < bins.size(); from += binsPerColumn) {
      List<Long> part = bins.subList(from, Math.min(bins.size(), from + binsPerColumn));
      merged.add(part.stream().mapToLong(Long::longValue).sum());
    }
    return merged;
  }
}
