package logaudit.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logaudit.base.Words;
import logaudit.identity.ListUpdate;
import logaudit.report.kit.Json;
import logaudit.report.kit.Page;

/** What {@code crawlers update} did. */
public record CrawlersUpdateReport(String folder, List<ListUpdate> lists) {
  public void json(PrintWriter out) {
    Json.document(this, out);
  }

  public void text(PrintWriter out) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Crawler", "Ranges", "Result"));
    Map<String, List<String>> namesByError = new LinkedHashMap<>();
    for (ListUpdate list : lists) {
      String result =
          switch (list.outcome()) {
            case UPDATED -> "updated";
            case KEPT -> "failed; the old list is kept";
            case MISSING -> "failed; there is no list yet";
          };
      rows.add(
          List.of(list.crawler(), list.error() == null ? Words.number(list.ranges()) : "", result));
      if (list.error() != null) {
        namesByError.computeIfAbsent(list.error(), error -> new ArrayList<>()).add(list.crawler());
      }
    }
    long updated = lists.stream().filter(list -> list.error() == null).count();
    Page page = new Page(out);
    page.paragraph(
        "Updated "
            + updated
            + " of "
            + Words.count(lists.size(), "address list")
            + " in "
            + folder);
    page.blank();
    page.table("lrl", rows);
    namesByError.forEach(
        (error, names) -> {
          page.blank();
          page.paragraph(Words.list(names, 3) + ": " + error);
        });
  }
}
