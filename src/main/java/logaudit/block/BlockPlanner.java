package logaudit.block;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerChoice;
import logaudit.judge.Context;
import logaudit.judge.Replay;
import logaudit.judge.Site;
import logaudit.robots.RobotsVersion;

/** Finds the violators, makes their rules from the latest robots.txt, and replays the log. */
public final class BlockPlanner {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z0-9][\\w .-]{2,}");

  private record Audience(String host, List<ServerRule.Paths> paths) {}

  private final Context context;
  private final Replay log;
  private final CrawlerChoice chosen;
  private final List<BlockPlan.Skipped> skipped = new ArrayList<>();
  private final Map<ForbiddenPaths.Grounds, List<ServerRule.Paths>> paths = new HashMap<>();

  public BlockPlanner(Context context, Replay log, CrawlerChoice chosen) {
    this.context = context;
    this.log = log;
    this.chosen = chosen;
  }

  public BlockPlan plan(BlockPlan.Server server) {
    Offenders violators = log.study(unused -> new Offenders());
    Map<Integer, List<Wildcard>> agents = matchable(violators);
    Lookalikes lookalikes = log.study(unused -> new Lookalikes(agents));
    List<Crawler> known = context.settings().table().all();
    for (int index = 0; index < known.size(); index++) {
      lookalikes.add(index, known.get(index).exampleAgent());
    }
    Map<Audience, List<Integer>> audiences = new LinkedHashMap<>();
    for (int crawler : agents.keySet()) {
      List<Wildcard> others = lookalikes.of(crawler);
      if (others.size() > Lookalikes.MOST
          || !others.stream().allMatch(Wildcard::isWritable)) {
        skip(crawler, "other clients in the log put its name where it does");
        continue;
      }
      for (Audience audience : audiences(crawler, violators)) {
        audiences.computeIfAbsent(audience, key -> new ArrayList<>()).add(crawler);
      }
    }
    List<ServerRule> rules = new ArrayList<>();
    audiences.forEach(
        (audience, crawlers) ->
            rules.add(
                new ServerRule(
                    audience.host,
                    crawlers.stream().map(this::name).toList(),
                    union(crawlers, crawler -> agents.getOrDefault(crawler, List.of())),
                    union(crawlers, lookalikes::of),
                    audience.paths)));
    DryRun replay = log.study(unused -> new DryRun(rules, server));
    List<BlockPlan.Effect> effects =
        replay.effects().stream()
            .filter(effect -> effect.refused() > 0 || isChosen(effect.name()))
            .sorted(Comparator.comparingLong(BlockPlan.Effect::refused).reversed())
            .toList();
    return new BlockPlan(server, rules, replay.requests, effects, List.copyOf(skipped));
  }

  private Map<Integer, List<Wildcard>> matchable(Offenders violators) {
    Map<Integer, List<Wildcard>> patterns = new TreeMap<>();
    violators.agents.forEach(
        (index, agents) -> {
          Crawler crawler = context.roster().get(index);
          if (!isChosen(crawler.name())) {
            return;
          }
          if (crawler.known()) {
            agents.addUsual(crawler, context.settings().table());
          }
          if (agents.patterns().isEmpty()
              || !(crawler.known() || PLAIN_NAME.matcher(crawler.name()).matches())) {
            skip(index, "there is no name that a rule could match safely");
          } else if (!crawler.known() && !agents.callsItselfRobot() && chosen.isAll()) {
            skip(index, "people may be using such a tool. To refuse one, name it with --crawler");
          } else {
            patterns.put(index, agents.patterns());
          }
        });
    return patterns;
  }

  private List<Audience> audiences(int crawler, Offenders violators) {
    List<Site> sites = context.sites().all();
    boolean severalHosts = sites.size() > 1 || violators.otherHosts;
    List<Audience> audiences = new ArrayList<>();
    for (int index : violators.sitesOf(crawler)) {
      Site site = sites.get(index);
      List<RobotsVersion> versions = site.history().versions();
      RobotsVersion latest = versions.get(versions.size() - 1);
      List<ServerRule.Paths> forbidden =
          paths.computeIfAbsent(
              ForbiddenPaths.Grounds.of(latest.file(), context.roster().get(crawler)), ForbiddenPaths::of);
      if (forbidden.isEmpty()) {
        skip(crawler, latest.source() + " forbids it nothing that a rule could match safely");
      } else if (severalHosts && site.host().isEmpty()) {
        skip(crawler, "the host of " + latest.source() + " is unknown. Name it with --site");
      } else {
        audiences.add(new Audience(severalHosts ? site.host() : "", forbidden));
      }
    }
    return audiences;
  }

  private static List<Wildcard> union(
      List<Integer> crawlers, Function<Integer, List<Wildcard>> patterns) {
    return crawlers.stream().map(patterns).flatMap(List::stream).distinct().toList();
  }

  private boolean isChosen(String name) {
    return chosen.includes(
        context.settings().table().named(name).orElseGet(() -> Crawler.unlisted(name)));
  }

  private String name(int crawler) {
    return context.roster().get(crawler).name();
  }

  private void skip(int crawler, String reason) {
    skipped.add(new BlockPlan.Skipped(name(crawler), reason));
  }
}
