package logaudit.report.change;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.base.Words;
import logaudit.change.compare.Comparison;
import logaudit.change.compare.Comparison.Entry;
import logaudit.report.kit.CsvRows;
import logaudit.report.kit.Page;

/** A comparison as text or CSV. */
public final class CompareReport {
  private static final int MAX_IN_DETAIL = 3;
  private static final int MAX_ROWS = 20;

  private CompareReport() {}

  public static void text(Comparison comparison, PrintWriter out) {
    Page page = new Page(out);
    CompareWords words = new CompareWords(comparison);
    List<Entry> measured = CompareOutcome.ranked(comparison);
    // A window without time is the same news for every crawler.
    boolean noData =
        measured.stream().allMatch(entry -> entry.verdict() == Comparison.Trend.NO_DATA);
    if (measured.isEmpty() || (measured.size() > 1 && !noData)) {
      page.paragraph(words.headline());
      page.blank();
    }
    for (Entry entry : measured.subList(0, Math.min(measured.size(), noData ? 1 : MAX_IN_DETAIL))) {
      page.paragraph(words.headline(entry));
      page.blank();
      page.table("lrrl", words.figures(entry));
      page.blank();
      page.entry("Change", words.change(entry));
      page.entry("Unproven", words.unproven(entry));
      page.entry("Example", entry.examples().stream().limit(1).map(WhatifReport::example).toList());
      page.entry("Next", words.next(entry));
      page.blank();
    }
    everyone(comparison, page);
    page.entry("New", words.newcomers());
    page.entry("Windows", words.windows());
    page.entry("Notes", comparison.notes());
  }

  private static void everyone(Comparison comparison, Page page) {
    List<Entry> crawlers = comparison.crawlers();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("EVERYONE", "REQUESTS BEFORE", "AFTER", "FORBIDDEN BEFORE", "AFTER", ""));
    for (Entry entry : crawlers.subList(0, Math.min(crawlers.size(), MAX_ROWS))) {
      boolean measured = entry.before().forbidden() + entry.after().forbidden() > 0;
      rows.add(
          List.of(
              entry.name(),
              Words.number(entry.before().requests()),
              Words.number(entry.after().requests()),
              Words.number(entry.before().forbidden()),
              Words.number(entry.after().forbidden()),
              measured ? inBrief(entry) : ""));
    }
    long before = comparison.before().peopleRequests();
    long after = comparison.after().peopleRequests();
    if (before + after > 0) {
      rows.add(
          List.of("(browser headers)", Words.number(before), Words.number(after), "-", "-", ""));
    }
    page.table("lrrrrl", rows);
    if (crawlers.size() > MAX_ROWS) {
      page.paragraph("--format csv lists all " + Words.count(crawlers.size(), "crawler") + ".");
    }
    page.blank();
  }

  private static String inBrief(Entry entry) {
    return switch (CompareOutcome.of(entry)) {
      case VIOLATING -> "still violating";
      case REFUSED -> "now refused";
      default -> CompareWords.verdict(entry).toLowerCase(Locale.ROOT);
    };
  }

  public static void csv(Comparison comparison, PrintWriter out) {
    out.print(
        "name,before_requests,before_forbidden,before_violations,before_seconds,after_requests,"
            + "after_forbidden,after_violations,after_seconds,ratio,ratio_low,ratio_high,p,"
            + "verdict,provisional,still_violating,newcomer,before_served,after_served,before_bytes,"
            + "after_bytes,now_refused,bytes_saved\n");
    for (Entry entry : comparison.crawlers()) {
      CsvRows.write(
          out,
          entry.name(),
          entry.before().requests(),
          entry.before().forbidden(),
          entry.before().violations(),
          entry.before().seconds(),
          entry.after().requests(),
          entry.after().forbidden(),
          entry.after().violations(),
          entry.after().seconds(),
          entry.ratio(),
          entry.ratioLow(),
          entry.ratioHigh(),
          entry.p(),
          entry.verdict(),
          String.join(" ", entry.provisional().stream().map(Words::label).toList()),
          entry.stillViolating(),
          entry.newcomer(),
          entry.before().served(),
          entry.after().served(),
          entry.before().bytes(),
          entry.after().bytes(),
          entry.nowRefused(),
          entry.bytesSaved());
    }
  }
}
