package logaudit.report.audit;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import logaudit.base.Printable;
import logaudit.base.Words;
import logaudit.crawler.Role;
import logaudit.evidence.Evidence;
import logaudit.identity.Identity;
import logaudit.log.line.Extras;
import logaudit.report.kit.CsvRows;
import org.jspecify.annotations.Nullable;

/** Writes the rows of {@code requests} as they come. */
public final class EvidenceReport {
  private static final int[] WIDTHS = {25, 20, 9, 15, 6};

  private EvidenceReport() {}

  /** Writes the header, and returns what writes each row. */
  public static Consumer<Evidence> csv(PrintWriter out, boolean raw) {
    List<String> columns =
        new ArrayList<>(
            List.of(
                "time",
                "address",
                "host",
                "method",
                "url",
                "status",
                "bytes",
                "user_agent",
                "crawler",
                "identity",
                "verdict",
                "rule_line",
                "reason",
                "sources",
                "rule",
                "role",
                "fleet"));
    columns.addAll(Extras.texts(new byte[0]).keySet());
    if (raw) {
      columns.add("raw");
    }
    CsvRows.write(out, columns.toArray());
    return row -> {
      List<@Nullable Object> cells =
          new ArrayList<>(
              Arrays.asList(
                  row.time(),
                  row.address(),
                  row.host(),
                  row.method(),
                  row.url(),
                  row.status(),
                  row.bytes(),
                  row.userAgent(),
                  row.crawler(),
                  row.identity(),
                  row.verdict(),
                  row.ruleLine(),
                  row.reason(),
                  String.join(" ", row.sources()),
                  row.rule(),
                  row.role(),
                  row.fleet()));
      cells.addAll(row.extras().values());
      if (raw) {
        cells.add(String.join("\n", row.raw()));
      }
      CsvRows.write(out, cells.toArray());
    };
  }

  /** One line for each request, never cut, so that it can be searched and quoted. */
  public static Consumer<Evidence> text(PrintWriter out, ZoneId zone) {
    line(out, "TIME", "CRAWLER", "VERDICT", "ADDRESS", "STATUS", "REQUEST, RULE AND SOURCE");
    return row -> {
      line(
          out,
          DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(row.time().atZone(zone)),
          caller(row),
          row.verdict() == null ? "-" : Words.label(row.verdict()),
          Objects.requireNonNullElse(row.address(), "-"),
          Integer.toString(row.status()),
          (row.method() == null ? "" : row.method() + " ")
              + Objects.requireNonNullElse(row.host(), "")
              + row.url()
              + (row.ruleLine() == null
                  ? ""
                  : "  robots.txt line " + row.ruleLine() + " (" + row.rule() + ")")
              + (row.extras().get("referer") == null ? "" : "  from " + row.extras().get("referer"))
              + "  "
              + AuditWords.sources(row.sources())
              + (row.reason() == null ? "" : "  (" + row.reason() + ")"));
      row.raw().forEach(text -> out.print("    " + Printable.of(text) + "\n"));
    };
  }

  private static String caller(Evidence row) {
    if (row.role() == null) {
      return row.fleet() == null ? "(browser header)" : "(fleet " + row.fleet() + ")";
    }
    String standing =
        row.role() != Role.CRAWLER
            ? Words.label(row.role())
            : row.identity() == Identity.IMPOSTOR ? "impostor" : "";
    return row.crawler() + (standing.isEmpty() ? "" : " (" + standing + ")");
  }

  private static void line(PrintWriter out, String... cells) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < cells.length; column++) {
      String cell = Printable.of(cells[column]);
      line.append(cell);
      if (column < WIDTHS.length) {
        line.append(" ".repeat(2 + Math.max(0, WIDTHS[column] - cell.length())));
      }
    }
    out.print(line.append('\n'));
  }
}
