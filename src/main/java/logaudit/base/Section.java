package logaudit.base;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A titled part of a report, in terms that the terminal and the page can both render.
 *
 * @param folded it is shown only on request: behind a fold in HTML, and with --full in text
 */
public record Section(String title, boolean folded, List<Part> parts) implements Serializable {
  /** One block of a section. An empty one is left out. */
  public sealed interface Part extends Serializable permits Text, Fact, Code, Hits, Table {}

  /** A paragraph. */
  public record Text(String text) implements Part {}

  /** A label with its sentences. */
  public record Fact(String label, List<String> texts) implements Part {
    public Fact(String label, String text) {
      this(label, List.of(text));
    }
  }

  /** Lines to copy, which are never wrapped or cut. */
  public record Code(String label, List<String> lines) implements Part {}

  /** A ranked list, and how many more there are. */
  public record Hits(String label, List<Hit> hits, long more) implements Part {}

  /** {@code text} may come from the log. */
  public record Hit(long count, String text, String remark) implements Serializable {}

  /** Its first {@code textColumns} hold words, and the others figures. */
  public record Table(List<String> headings, int textColumns, List<List<String>> rows)
      implements Part {
    /** The same table less one of its columns. */
    public Table without(String heading) {
      int column = headings.indexOf(heading);
      return new Table(
          without(headings, column),
          column < textColumns ? textColumns - 1 : textColumns,
          rows.stream().map(row -> without(row, column)).toList());
    }

    private static List<String> without(List<String> cells, int column) {
      List<String> kept = new ArrayList<>(cells);
      kept.remove(column);
      return kept;
    }
  }

  public static Section of(String title, Part... parts) {
    return new Section(title, false, List.of(parts));
  }

  public static Section folded(String title, Part... parts) {
    return new Section(title, true, List.of(parts));
  }
}
