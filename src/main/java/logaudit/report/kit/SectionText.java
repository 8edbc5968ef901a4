package logaudit.report.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.base.Printable;
import logaudit.base.Section;
import logaudit.base.Words;

/**
 * Writes any {@link Section} for a terminal.
 *
 * @param indent what stands before each label
 * @param items how many items of a list or rows of a table to show
 */
public record SectionText(Page page, String indent, int items) {
  public void write(Section section) {
    if (!section.title().isEmpty()) {
      page.blank();
      if (section.parts().size() == 1 && section.parts().get(0) instanceof Section.Text only) {
        page.entry(section.title(), only.text());
        return;
      }
      page.paragraph(section.title());
    }
    for (Section.Part part : section.parts()) {
      if (part instanceof Section.Text text) {
        page.paragraph(text.text());
      } else if (part instanceof Section.Fact fact) {
        page.entry(indent + fact.label(), fact.texts());
      } else if (part instanceof Section.Code code && !code.lines().isEmpty()) {
        page.entry("", code.label());
        page.code(code.lines());
      } else if (part instanceof Section.Hits hits) {
        hits(hits);
      } else if (part instanceof Section.Table table) {
        table(table);
      }
    }
  }

  private void hits(Section.Hits list) {
    List<Section.Hit> hits = first(list.hits());
    int width = hits.stream().mapToInt(hit -> Words.number(hit.count()).length()).max().orElse(0);
    List<String> lines = new ArrayList<>();
    for (Section.Hit hit : hits) {
      String number = Words.number(hit.count());
      String count = hit.count() == 0 ? "" : " ".repeat(width - number.length()) + number + "  ";
      String remark = hit.remark().isEmpty() ? "" : "  (" + hit.remark() + ")";
      lines.add(
          count
              + Printable.of(
                  hit.text(),
                  Math.max(Page.WIDTH / 4, Page.TEXT_WIDTH - count.length() - remark.length()))
              + remark);
    }
    long more = list.more() + list.hits().size() - hits.size();
    if (list.more() > 0 && !hits.isEmpty()) {
      lines.add("and " + Words.number(more) + " more");
    }
    page.entry(indent + list.label(), lines);
  }

  /** Drops as few of the {@code lesser} columns as it can, so that no cell is cut. */
  public Section.Table fit(Section.Table table, List<String> lesser) {
    Section.Table fitted = table;
    for (String heading : lesser) {
      if (!Page.fits(shownRows(fitted))) {
        fitted = fitted.without(heading);
      }
    }
    return fitted;
  }

  private List<List<String>> shownRows(Section.Table table) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(table.headings().stream().map(heading -> heading.toUpperCase(Locale.ROOT)).toList());
    rows.addAll(first(table.rows()));
    return rows;
  }

  private void table(Section.Table table) {
    List<List<String>> rows = shownRows(table);
    page.table(
        "l".repeat(table.textColumns()) + "r".repeat(table.headings().size() - table.textColumns()),
        rows);
    if (rows.size() <= table.rows().size()) {
      page.paragraph("and " + Words.number(table.rows().size() - items) + " more rows");
    }
  }

  // A line that says "and 1 more" would take that item's room.
  private <T> List<T> first(List<T> all) {
    return all.size() <= items + 1 ? all : all.subList(0, items);
  }
}
