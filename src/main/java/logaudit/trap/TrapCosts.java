package logaudit.trap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import logaudit.base.Words;
import logaudit.judge.Judged;
import logaudit.judge.Url;
import logaudit.query.PerRow;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Sieve;

/** What crawlers did in the URLs that the harmless rules would close. */
final class TrapCosts extends Query {
  private final PerRow<Trap.Cost> costs = part(new PerRow<>(Trap.Cost::new));
  private final transient Map<Integer, Map<Family, Closing>> byHost;
  private final transient Map<Integer, Predicate<Url>> matchers = new HashMap<>();

  private TrapCosts(Map<Integer, Map<Family, Closing>> byHost) {
    this.byHost = byHost;
    byHost.forEach(
        (host, closings) -> matchers.put(host, new Closing(patterns(closings)).matcher()));
  }

  static Question<TrapCosts> question(Map<Integer, Map<Family, Closing>> byHost) {
    return new Question<>(
            "what the traps cost", Question.Whose.BOTS, context -> new TrapCosts(byHost))
        .sifting(new Sieve().keep(Sieve.Lines.BOTS_CONTENT));
  }

  private static List<String> patterns(Map<Family, Closing> closings) {
    return closings.values().stream().flatMap(closing -> closing.patterns().stream()).toList();
  }

  @Override
  public void add(Judged judged) {
    Predicate<Url> closed = matchers.get(judged.host);
    if (closed != null && Traps.isOpenCrawl(judged) && closed.test(judged.url)) {
      costs.of(judged.host).add(judged);
    }
  }

  List<Trap> traps() {
    List<Trap> traps = new ArrayList<>();
    byHost.forEach(
        (host, closings) -> {
          Trap.Cost cost = costs.of(host);
          if (cost.urls.distinct() >= Family.MIN_URLS) {
            traps.add(
                new Trap(
                    host,
                    cause(closings.keySet()),
                    closings.keySet().iterator().next().mayBeSpam(),
                    rules(patterns(closings), cost),
                    cost));
          }
        });
    return traps;
  }

  private static String cause(Set<Family> families) {
    Map<String, Set<String>> places = new LinkedHashMap<>();
    families.forEach(
        family ->
            places
                .computeIfAbsent(family.cause(), unused -> new LinkedHashSet<>())
                .add(family.place()));
    return places.entrySet().stream()
        .map(cause -> cause.getKey() + " " + Words.list(cause.getValue(), 4))
        .collect(Collectors.joining(", and "));
  }

  /** The longest rule wins, so each is repeated under the Allow rules that would beat it. */
  private static List<String> rules(List<String> patterns, Trap.Cost cost) {
    List<String> rules = new ArrayList<>();
    for (String pattern : patterns) {
      rules.add("Disallow: " + pattern);
      for (String allowed : cost.allowedUnder.items()) {
        if (allowed.length() >= pattern.length() && pattern.startsWith("/*")) {
          rules.add("Disallow: " + allowed.replaceFirst("/?\\*?$", "") + pattern.substring(1));
        }
      }
    }
    return rules;
  }
}
