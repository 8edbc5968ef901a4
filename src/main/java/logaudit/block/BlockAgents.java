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
final class BlockAgents implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_PATTERNS = 12;
  private static final String BROWSER = "Mozilla/";
  private static final Pattern ROBOT =
      Pattern.compile("(?i)(?<!cu)bot|crawl|spider|scrap|compatible; (?!MSIE)");

  private final Pattern claim;
  private final TreeSet<BlockPattern> patterns = new TreeSet<>(new ShortestFirst());
  private String lastHeader = "";
  private boolean callsItselfRobot;

  /** The shortest are the most general, and the ones to keep. */
  private static final class ShortestFirst implements Comparator<BlockPattern>, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public int compare(BlockPattern a, BlockPattern b) {
      int byLength = Integer.compare(a.length(), b.length());
      return byLength != 0 ? byLength : a.toString().compareTo(b.toString());
    }
  }

  BlockAgents(Crawler crawler) {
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
    BlockPattern pattern = generalised(header);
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

  private BlockPattern generalised(String header) {
    Matcher found = claim.matcher(header);
    if (!found.find() || (found.start() > 0 && !header.startsWith(BROWSER))) {
      return BlockPattern.of(header);
    }
    String text = found.group();
    boolean open = "/;)(+".indexOf(text.charAt(text.length() - 1)) >= 0;
    if (found.start() == 0) {
      return open ? BlockPattern.of(text, "") : BlockPattern.of(text);
    }
    return open ? BlockPattern.of(BROWSER, text, "") : BlockPattern.of(BROWSER, text);
  }

  private void keep(BlockPattern pattern) {
    if (patterns.add(pattern) && patterns.size() > MAX_PATTERNS) {
      patterns.pollLast();
    }
  }

  void merge(BlockAgents other) {
    other.patterns.forEach(this::keep);
    callsItselfRobot |= other.callsItselfRobot;
  }

  /** False for HTTP libraries and tools, which people and their apps use too. */
  boolean callsItselfRobot() {
    return callsItselfRobot;
  }

  List<BlockPattern> patterns() {
    return List.copyOf(patterns);
  }
}
