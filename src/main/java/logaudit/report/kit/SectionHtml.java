package logaudit.report.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import logaudit.base.Printable;
import logaudit.base.Section;
import logaudit.base.Words;

/** Any {@link Section}, as the "section" template reads it. Neighbours of a kind stand together. */
public record SectionHtml(String heading, boolean folded, List<Block> blocks) {
  private static final int MAX_HITS = 10;
  private static final int MAX_TEXT_LENGTH = 400;
  private static final int MAX_NARROW_LENGTH = 30;

  /** One of its lists is filled. */
  record Block(
      List<String> paragraphs,
      List<Html.Fact> facts,
      List<Section.Code> codes,
      List<Hits> lists,
      List<Table> tables) {
    Block() {
      this(
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>());
    }

    boolean hasFacts() {
      return !facts.isEmpty();
    }

    boolean hasLists() {
      return !lists.isEmpty();
    }
  }

  record Hit(String count, String text, String remark) {}

  record Hits(String label, List<Hit> hits, String more) {
    /** Long URLs would wrap many times in a narrow column. */
    boolean broad() {
      return hits.stream().anyMatch(hit -> hit.text.length() > MAX_NARROW_LENGTH);
    }
  }

  record Cell(String text, boolean figure) {}

  record Table(List<Cell> headings, List<List<Cell>> rows) {}

  public static SectionHtml of(Section section) {
    List<Block> blocks = new ArrayList<>();
    Class<?> kind = null;
    for (Section.Part part : section.parts()) {
      if (part.getClass() != kind) {
        blocks.add(new Block());
      }
      kind = part.getClass();
      add(part, blocks.get(blocks.size() - 1));
    }
    // A page has room for a table that the terminal shows only on request.
    boolean folded = section.folded() && blocks.stream().allMatch(block -> block.tables.isEmpty());
    return new SectionHtml(section.title(), folded, blocks);
  }

  private static void add(Section.Part part, Block block) {
    if (part instanceof Section.Text text) {
      block.paragraphs.add(text.text());
    } else if (part instanceof Section.Fact fact) {
      block.facts.add(new Html.Fact(fact.label(), fact.texts()));
    } else if (part instanceof Section.Code code && !code.lines().isEmpty()) {
      block.codes.add(code);
    } else if (part instanceof Section.Hits list && !list.hits().isEmpty()) {
      List<Hit> hits =
          list.hits().stream()
              .limit(MAX_HITS)
              .map(
                  hit ->
                      new Hit(
                          hit.count() == 0 ? "" : Words.number(hit.count()),
                          Printable.of(hit.text(), MAX_TEXT_LENGTH),
                          hit.remark()))
              .toList();
      block.lists.add(
          new Hits(
              list.label(),
              hits,
              list.more() <= 0
                  ? ""
                  : "and "
                      + Words.number(list.more() + list.hits().size() - hits.size())
                      + " more"));
    } else if (part instanceof Section.Table table) {
      block.tables.add(
          new Table(
              cells(table.headings(), table),
              table.rows().stream().map(row -> cells(row, table)).toList()));
    }
  }

  private static List<Cell> cells(List<String> row, Section.Table table) {
    return IntStream.range(0, row.size())
        .mapToObj(column -> new Cell(row.get(column), column >= table.textColumns()))
        .toList();
  }
}
