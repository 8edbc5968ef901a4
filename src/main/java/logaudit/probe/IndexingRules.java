package logaudit.probe;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.probe.Probe.Directive;
import logaudit.probe.Probe.Hop;
import logaudit.probe.Probe.Indexing;
import logaudit.verdict.Explanation;
import logaudit.verdict.Verdict;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads robots meta tags and X-Robots-Tag headers. */
final class IndexingRules {
  private static final String EVERYONE = "robots";
  private static final String HEADER = "X-Robots-Tag";
  private static final String EXPIRY = "unavailable_after";

  // Rules that take a value come first: any other word before a colon is a crawler's name.
  private static final Pattern ITEM =
      Pattern.compile(
          "unavailable_after\\s*+:\\s*+(?:[a-z]++,)?[^,]*+"
              + "|max-(?:snippet|image-preview|video-preview)\\s*+:\\s*+[^\\s,;]*+"
              + "|(?<name>[^\\s,;:]++)\\s*+:"
              + "|[^\\s,;:]++");
  private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern SPELT_DAY =
      Pattern.compile("(\\d\\d?)[- ]([a-z]{3})[a-z]*+[- ](\\d{4}|\\d\\d)");
  private static final List<String> MONTHS =
      List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" "));

  private IndexingRules() {}

  static Indexing read(List<String> headers, Document page, Set<String> names) {
    List<Directive> all = new ArrayList<>();
    for (String header : headers) {
      scan(HEADER, EVERYONE, header, names, all);
    }
    for (Element tag : page.select("meta[name][content]")) {
      String name = tag.attr("name").strip().toLowerCase(Locale.ROOT);
      if (names.contains(name) || name.matches(".*(bot|spider)(-\\w+)?")) {
        scan("meta tag", name, tag.attr("content"), names, all);
      }
    }
    List<String> binding = all.stream().filter(Directive::binds).map(Directive::rule).toList();
    return new Indexing(
        binding.stream().noneMatch(IndexingRules::forbidsIndexing),
        !binding.contains("nofollow") && !binding.contains("none"),
        all.stream().distinct().toList());
  }

  private static void scan(
      String source, String firstName, String text, Set<String> names, List<Directive> all) {
    String name = firstName;
    for (Matcher item = ITEM.matcher(text.toLowerCase(Locale.ROOT)); item.find(); ) {
      if (item.group("name") == null) {
        all.add(new Directive(source, name, item.group().strip(), names.contains(name)));
      } else if (source.equals(HEADER)) {
        name = item.group("name");
      }
    }
  }

  private static boolean forbidsIndexing(String rule) {
    return rule.equals("noindex") || rule.equals("none") || (rule.startsWith(EXPIRY) && past(rule));
  }

  /** Judged by the day. Crawlers ignore a date that they cannot read. */
  private static boolean past(String rule) {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    Matcher iso = ISO_DAY.matcher(rule);
    Matcher spelt = SPELT_DAY.matcher(rule);
    try {
      if (iso.find()) {
        return LocalDate.parse(iso.group()).isBefore(today);
      }
      if (!spelt.find()) {
        return false;
      }
      int year = Integer.parseInt(spelt.group(3));
      int month = MONTHS.indexOf(spelt.group(2)) + 1;
      return LocalDate.of(year < 100 ? 2000 + year : year, month, Integer.parseInt(spelt.group(1)))
          .isBefore(today);
    } catch (DateTimeException noSuchDay) {
      return false;
    }
  }

  static void check(Indexing indexing, Hop hop, Remarks remarks) {
    Directive rule =
        indexing.directives().stream()
            .filter(directive -> directive.binds() && forbidsIndexing(directive.rule()))
            .findFirst()
            .orElse(null);
    if (rule == null) {
      return;
    }
    String says =
        "%s tells %s not to index it (%s: %s)"
            .formatted(hop.url(), remarks.crawler(), rule.source(), rule.rule());
    Explanation why = hop.explanation();
    if (why != null && !why.allowed() && why.verdict() != Verdict.EXEMPT) {
      remarks.find(
          FindingCode.NOINDEX_HIDDEN,
          Severity.ERROR,
          why.ruleLine(),
          says
              + ", but robots.txt forbids the fetch. The crawler never sees that, and may index"
              + " the bare URL from links to it.",
          "To keep the page out of the index, allow it in robots.txt and keep the noindex.");
    } else {
      remarks.find(
          FindingCode.NOINDEX,
          Severity.WARNING,
          says + ".",
          "If the page should be found, remove that rule.");
    }
  }
}
