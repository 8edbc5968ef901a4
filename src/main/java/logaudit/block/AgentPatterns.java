package logaudit.block;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;

/**
 * The patterns that recognise one crawler's User-Agent header. Each holds the name with what stands
 * on both sides of it, so it matches a claim and not a sibling's name or a mention.
 */
final class AgentPatterns implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_PATTERNS = 12;
  private static final String BROWSER = "Mozilla/";
  private static final Pattern ROBOT =
      Pattern.compile("(?i)(?<!cu)bot|crawl|spider|scrap|compatible; (?!MSIE)");

  private final Pattern claim;
  private final TreeSet<Wildcard> patterns = new TreeSet<>(new ShortestFirst());
  private String lastHeader = "";
  private boolean callsItselfRobot;

  /** The shortest are the most general, and the ones to keep. */
  private static final class ShortestFirst implements Comparator<Wildcard>, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public int compare(Wildcard a, Wildcard b) {
      int byLength = Integer.compare(a.length(), b.length());
      return byLength != 0 ? byLength : a.toString().compareTo(b.toString());
    }
  }

  AgentPatterns(Crawler crawler) {
    claim =
        Pattern.compile(
            "(?i)(?:^|compatible; ?|; ?|\\(|\\) )"
                + Pattern.quote(name(crawler))
                + "(?:[/;)]| [(+]|$)");
  }

  private static String name(Crawler crawler) {
    return crawler.uaContains().replaceFirst("[/;]$", "");
  }

  /** Takes a header that is known to be the crawler's. */
  void add(String header) {
    if (header.equals(lastHeader)) {
      return;
    }
    lastHeader = header;
    callsItselfRobot |= ROBOT.matcher(header).find();
    Wildcard pattern = generalised(header);
    if (pattern.isWritable()) {
      keep(pattern);
    }
  }

  /** Adds the usual forms of the header, which the log may not have shown yet. */
  void addUsual(Crawler crawler, CrawlerTable table) {
    String product = name(crawler) + "/1.0";
    for (String header :
        List.of(crawler.exampleAgent(), product, BROWSER + "5.0 (compatible; " + product + ")")) {
      if (crawler.equals(table.classify(header).crawler())) {
        add(header);
      }
    }
  }

  private Wildcard generalised(String header) {
    Matcher found = claim.matcher(header);
    if (!found.find() || (found.start() > 0 && !header.startsWith(BROWSER))) {
      return Wildcard.of(header);
    }
    String text = found.group();
    boolean open = "/;)(+".indexOf(text.charAt(text.length() - 1)) >= 0;
    if (found.start() == 0) {
      return open ? Wildcard.of(text, "") : Wildcard.of(text);
    }
    return open ? Wildcard.of(BROWSER, text, "") : Wildcard.of(BROWSER, text);
  }

  private void keep(Wildcard pattern) {
    if (patterns.add(pattern) && patterns.size() > MAX_PATTERNS) {
      patterns.pollLast();
    }
  }

  void merge(AgentPatterns other) {
    other.patterns.forEach(this::keep);
    callsItselfRobot |= other.callsItselfRobot;
  }

  /** False for HTTP libraries and tools, which people and their apps use too. */
  boolean callsItselfRobot() {
    return callsItselfRobot;
  }

  List<Wildcard> patterns() {
    return List.copyOf(patterns);
  }
}
