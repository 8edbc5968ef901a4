package logaudit.block;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.crawler.AgentNames;

/**
 * Tells the headers that people have left behind. Anyone can make a fleet of a header that the log
 * has not seen yet, such as next month's Chrome, so a header must be known to be old.
 */
final class OldBrowsers {
  private static final Pattern NAME = Pattern.compile("(.+) (\\d{1,6})");

  /** A browser whose version has come this far takes a new number about every month. */
  private static final int MONTHLY_FROM = 100;

  private static final int MONTHLY_VERSIONS_BEHIND = 10;
  private static final int OTHER_VERSIONS_BEHIND = 4;

  private final AgentNames names;
  private final Set<String> common = new HashSet<>();
  private final Map<String, Integer> newest = new HashMap<>();

  OldBrowsers(List<String> commonHeaders, AgentNames names) {
    this.names = names;
    commonHeaders.forEach(header -> common.add(names.browser(header)));
    for (String browser : common) {
      Matcher name = NAME.matcher(browser);
      if (name.matches()) {
        newest.merge(name.group(1), Integer.parseInt(name.group(2)), Math::max);
      }
    }
  }

  boolean includes(String header) {
    String browser = names.browser(header);
    Matcher name = NAME.matcher(browser);
    if (common.contains(browser) || !name.matches()) {
      return false;
    }
    int current = newest.getOrDefault(name.group(1), 0);
    return current - Integer.parseInt(name.group(2))
        >= (current >= MONTHLY_FROM ? MONTHLY_VERSIONS_BEHIND : OTHER_VERSIONS_BEHIND);
  }
}
