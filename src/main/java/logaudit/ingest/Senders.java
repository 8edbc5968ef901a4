package logaudit.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import logaudit.base.Bytes;
import logaudit.base.Hashes;
import logaudit.base.Hosts;
import logaudit.base.Targets;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import org.jspecify.annotations.Nullable;

/**
 * Tells which operator's product sent a visit, by rules/senders.csv. It sees every page that a
 * browser asks for, so it works on bytes and their hashes.
 */
public final class Senders implements Serializable {
  /** Stands for any country's ending, as in google.co.uk. */
  private static final String ANY_COUNTRY = ".*";

  /** Something that sends visitors. {@code ai} marks an assistant. */
  public record Product(String operator, boolean ai) implements Serializable {}

  private final List<Product> products = new ArrayList<>();
  private final Map<Long, Integer> byHost = new HashMap<>();
  private final Map<Long, Integer> byNameInAnyCountry = new HashMap<>();
  private final Map<String, Integer> byTag = new HashMap<>();
  private final Set<String> adClicks = new HashSet<>();

  public Senders(@Nullable Path rulesDir) {
    for (CsvRow row : RuleFiles.read("senders.csv", rulesDir, "operator")) {
      if (row.get("operator").isEmpty()) {
        throw row.error("the row has no operator. Give it one, as the crawler table spells it.");
      }
      products.add(new Product(row.get("operator"), row.get("ai").equalsIgnoreCase("yes")));
      for (String text : row.words("hosts")) {
        byte[] host = Hosts.normalise(text).getBytes(UTF_8);
        boolean anyCountry = text.endsWith(ANY_COUNTRY);
        int end = host.length - (anyCountry ? ANY_COUNTRY.length() : 0);
        (anyCountry ? byNameInAnyCountry : byHost)
            .put(Hashes.of(host, afterSubdomain(host, 0, end), end), products.size());
      }
      row.words("tags").forEach(tag -> byTag.put(tag.toLowerCase(Locale.ROOT), products.size()));
      adClicks.addAll(row.words("ad_clicks"));
    }
  }

  /** The operator of the product with this number. 0 stands for none. */
  public String operator(int sender) {
    return products.get(sender - 1).operator;
  }

  /** Each has its place here, plus one, as its number. */
  public List<Product> products() {
    return products;
  }

  /** The product that a value of utm_source names, or 0. */
  public int byTag(String tag) {
    return byTag.getOrDefault(tag.toLowerCase(Locale.ROOT), 0);
  }

  /**
   * Whether a parameter, or utm_medium with its value, shows that the site paid for the click,
   * which is then no gift.
   */
  public boolean isAdClick(String parameter) {
    return adClicks.contains(parameter);
  }

  /** Browsers write a referer's host in lower case, and without the usual port. */
  int byReferer(byte[] bytes, int first, int end) {
    int slash = Bytes.find(bytes, first, end, '/');
    // Some logs keep only the host.
    int start = slash + 1 < end && bytes[slash + 1] == '/' ? slash + 2 : first;
    int to = Bytes.find(bytes, start, end, '/');
    to = Targets.pathEnd(bytes, start, to);
    int from = afterSubdomain(bytes, start, to);
    Integer sender = byHost.get(Hashes.of(bytes, from, to));
    int dot = Bytes.find(bytes, from, to, '.');
    return sender != null
        ? sender
        : isCountry(bytes, dot, to)
            ? byNameInAnyCountry.getOrDefault(Hashes.of(bytes, from, dot), 0)
            : 0;
  }

  private static int afterSubdomain(byte[] host, int from, int to) {
    return from
        + (startsWith(host, from, to, "www.")
            ? "www.".length()
            : startsWith(host, from, to, "m.") ? "m.".length() : 0);
  }

  /** .com, .de, .co.uk or .com.au. */
  private static boolean isCountry(byte[] host, int from, int to) {
    return switch (to - from) {
      case 3 -> true;
      case 4 -> startsWith(host, from, to, ".com");
      case 6 -> startsWith(host, from, to, ".co.");
      case 7 -> startsWith(host, from, to, ".com.");
      default -> false;
    };
  }

  private static boolean startsWith(byte[] bytes, int from, int to, String ascii) {
    int at = 0;
    while (at < ascii.length() && from + at < to && bytes[from + at] == ascii.charAt(at)) {
      at++;
    }
    return at == ascii.length();
  }
}
