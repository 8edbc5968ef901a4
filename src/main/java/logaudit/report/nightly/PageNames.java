package logaudit.report.nightly;

import java.time.LocalDate;
import java.time.ZoneOffset;
import logaudit.base.Words;

/** The names of the nightly job's files, by which they link to each other. */
public final class PageNames {
  public static final String INDEX = "index.html";
  public static final String METRICS = "metrics.prom";

  private PageNames() {}

  public static String day(LocalDate day) {
    return day + ".html";
  }

  public static String json(LocalDate day) {
    return day + ".json";
  }

  /** The page of a day's comparison with this index. */
  public static String change(LocalDate day, int index) {
    return day + ".change" + (index + 1) + ".html";
  }

  /** "6 Aug 2026". */
  public static String title(LocalDate day) {
    return Words.day(day.atStartOfDay(ZoneOffset.UTC).toInstant(), ZoneOffset.UTC);
  }
}
