package logaudit.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsLine;
import org.jspecify.annotations.Nullable;

/** Which crawlers each User-agent line of a file reaches, fallbacks included. */
final class Audience {
  private static final int MAX_NAMES = 4;

  private final Map<Integer, List<Crawler>> byLine = new HashMap<>();

  Audience(RobotsFile file, List<Crawler> crawlers) {
    for (Crawler crawler : crawlers) {
      for (RobotsLine agent : file.groups().select(crawler.tokens(), false).agents()) {
        byLine.computeIfAbsent(agent.number(), number -> new ArrayList<>()).add(crawler);
      }
    }
  }

  /** Empty for * and for a token that the table lacks. */
  List<Crawler> crawlers(RobotsLine agent) {
    return byLine.getOrDefault(agent.number(), List.of());
  }

  /** The crawler that the line names, in the table's spelling if it has one. Null for *. */
  @Nullable String name(RobotsLine agent) {
    for (Crawler crawler : crawlers(agent)) {
      String own = crawler.tokens().get(0);
      if (own.equalsIgnoreCase(agent.token()) || own.equalsIgnoreCase(agent.value())) {
        return crawler.name();
      }
    }
    return agent.token().equals("*") || agent.value().isEmpty() ? null : agent.value();
  }

  /** For a sentence: "Googlebot, Googlebot-Image and 3 more". */
  String names(List<RobotsLine> agents) {
    Set<String> names = new LinkedHashSet<>();
    for (RobotsLine agent : agents) {
      String name = name(agent);
      if (name != null) {
        names.add(Quote.clipped(name));
      } else if (agent.token().equals("*")) {
        names.add("every crawler that no group names");
      }
    }
    agents.forEach(agent -> crawlers(agent).forEach(crawler -> names.add(crawler.name())));
    return names.isEmpty() ? "no crawler" : Words.list(names, MAX_NAMES);
  }

  /** Judged by the crawler that the line names, or else by all that fall back to it. */
  boolean ignoresCrawlDelay(RobotsLine agent) {
    List<Crawler> named =
        crawlers(agent).stream().filter(crawler -> crawler.name().equals(name(agent))).toList();
    List<Crawler> aimedAt = named.isEmpty() ? crawlers(agent) : named;
    return !aimedAt.isEmpty()
        && aimedAt.stream().allMatch(crawler -> crawler.crawlDelay() == Crawler.CrawlDelay.IGNORED);
  }
}
