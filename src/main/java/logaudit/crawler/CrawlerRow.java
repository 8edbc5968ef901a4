package logaudit.crawler;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import logaudit.base.csv.CsvHeader;
import logaudit.base.csv.CsvRow;
import logaudit.crawler.Crawler.CrawlDelay;
import logaudit.crawler.Crawler.Purpose;
import logaudit.crawler.Crawler.Trait;

/**
 * Applies a row of crawlers.csv to a crawler: an empty cell keeps a value, and "none" clears it.
 */
final class CrawlerRow {
  private static final Pattern BETWEEN_TOKENS = Pattern.compile("\\s*(?:-?>|[,;|])\\s*");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s,;|]+");
  private static final Pattern AMOUNT = Pattern.compile("\\d{1,6}(?:[.,](?:\\d{1,2}|\\d{4,9}))?");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{0,9}");
  private static final Pattern DOMAIN = Pattern.compile("\\*?\\.?([\\w-]+(?:\\.[\\w-]+)*)\\.?");
  private static final Pattern URL = Pattern.compile("(?i)https?://.+");

  private final CsvRow row;

  private CrawlerRow(CsvRow row) {
    this.row = row;
  }

  static Crawler apply(CsvRow row, Crawler old) {
    return new CrawlerRow(row).over(old);
  }

  private Crawler over(Crawler old) {
    String uaContains = text("ua_contains", old.uaContains());
    if (!uaContains.isEmpty() && !UserAgent.startsWord(uaContains.charAt(0))) {
      throw row.badValue("ua_contains", uaContains, "text that starts with a letter or a digit");
    }
    boolean sameHeader = uaContains.equals(old.uaContains());
    return new Crawler(
        old.name(),
        true,
        text("operator", old.operator()),
        purpose(old.purpose()),
        uaContains,
        text("example_ua", sameHeader ? old.exampleAgent() : uaContains),
        row.get("tokens").equalsIgnoreCase("unknown")
            ? List.of(old.name())
            : list("tokens", BETWEEN_TOKENS, old.tokens()),
        list("alternate_tokens", BETWEEN_TOKENS, old.alternateTokens()),
        yes("follows_star", old.followsStar()),
        yes("obeys_robots", old.obeys()),
        traits(old.traits()),
        crawlDelay(old.crawlDelay()),
        duration("max_crawl_delay", Duration.ofSeconds(1), old.maxCrawlDelay()),
        duration("cache_hours", Duration.ofHours(1), old.cacheTime()),
        pageLimit(old.pageLimit()),
        suffixes(old.rdnsSuffixes()),
        urls(old.rangeUrls()),
        text("honours_training_token", old.honoursTrainingToken()),
        text("source", old.source()),
        text("checked", old.checked()),
        text("note", old.note()));
  }

  private String text(String column, String old) {
    String cell = row.get(column);
    return cell.isEmpty() ? old : cell.equalsIgnoreCase("none") ? "" : cell;
  }

  private List<String> list(String column, Pattern between, List<String> old) {
    if (row.get(column).isEmpty()) {
      return old;
    }
    List<String> items = new ArrayList<>(List.of(between.split(text(column, ""), -1)));
    // Whether it falls back to * is for follows_star to say.
    items.removeAll(List.of("", "*"));
    return List.copyOf(items);
  }

  private Purpose purpose(Purpose old) {
    String cell = row.get("purpose");
    return cell.isEmpty() ? old : row.choice("purpose", cell, Purpose.values());
  }

  private boolean yes(String column, boolean old) {
    if (row.get(column).isEmpty()) {
      return old;
    }
    return switch (CsvHeader.key(row.get(column))) {
      case "yes", "y", "true", "1", "unknown" -> true;
      case "no", "n", "false", "0", "nobypolicy" -> false;
      default -> throw row.badValue(column, row.get(column), "one of: yes, no, unknown");
    };
  }

  private CrawlDelay crawlDelay(CrawlDelay old) {
    String cell = row.get("crawl_delay");
    if (cell.isEmpty()) {
      return old;
    }
    return switch (CsvHeader.key(cell)) {
      case "yes", "y", "true", "gap" -> CrawlDelay.GAP;
      case "no", "n", "false", "ignored" -> CrawlDelay.IGNORED;
      case "slot" -> CrawlDelay.SLOT;
      case "unknown" -> CrawlDelay.UNKNOWN;
      default -> throw row.badValue("crawl_delay", cell, "one of: yes, slot, no, unknown");
    };
  }

  private Set<Trait> traits(Set<Trait> old) {
    if (row.get("traits").isEmpty()) {
      return old;
    }
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    for (String word : list("traits", BETWEEN_WORDS, List.of())) {
      traits.add(row.choice("traits", word, Trait.values()));
    }
    return Collections.unmodifiableSet(traits);
  }

  // Three digits after the mark are refused: 1,000 and 1.000 each have two readings.
  private Duration duration(String column, Duration unit, Duration old) {
    if (row.get(column).isEmpty()) {
      return old;
    }
    String amount = text(column, "").isEmpty() ? "0" : row.get(column);
    if (!AMOUNT.matcher(amount).matches()) {
      throw row.badValue(column, amount, "a plain number, such as 24 or 0.5");
    }
    double units = Double.parseDouble(amount.replace(',', '.'));
    return Duration.ofMillis(Math.round(units * unit.toMillis()));
  }

  private int pageLimit(int old) {
    String bytes = text("page_limit_bytes", Integer.toString(old));
    if (!WHOLE_NUMBER.matcher(bytes).matches()) {
      throw row.badValue("page_limit_bytes", bytes, "a whole number of bytes, such as 2097152");
    }
    return bytes.isEmpty() ? 0 : Integer.parseInt(bytes);
  }

  private List<String> suffixes(List<String> old) {
    List<String> suffixes = new ArrayList<>();
    for (String suffix : list("rdns_suffixes", BETWEEN_WORDS, old)) {
      var domain = DOMAIN.matcher(suffix);
      if (suffix.length() > 253 || !domain.matches()) {
        throw row.badValue("rdns_suffixes", suffix, "domains, such as crawl.example.com");
      }
      suffixes.add(domain.group(1).toLowerCase(Locale.ROOT));
    }
    return List.copyOf(suffixes);
  }

  private List<String> urls(List<String> old) {
    List<String> urls = list("ip_ranges_url", BETWEEN_WORDS, old);
    for (String url : urls) {
      if (!URL.matcher(url).matches()) {
        throw row.badValue("ip_ranges_url", url, "URLs that start with https:// or http://");
      }
    }
    return urls;
  }
}
