package logaudit.block;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logaudit.base.net.AddressBlock;
import logaudit.crawler.Crawler;

/** The rules as they are being made. Crawlers that are refused the same things share one. */
final class RuleDraft {
  /** All of a rule but the names and their headers. */
  record Scope(
      ServerRule.Ground ground,
      List<String> hosts,
      List<ServerRule.Paths> paths,
      List<AddressBlock> sparedAddresses) {}

  private final Map<Scope, Map<String, List<Wildcard>>> agentsByName = new LinkedHashMap<>();
  private final List<BlockPlan.Skipped> skipped = new ArrayList<>();

  void refuse(Crawler crawler, List<Wildcard> agents, Scope scope) {
    agentsByName
        .computeIfAbsent(scope, unused -> new LinkedHashMap<>())
        .put(crawler.name(), agents);
  }

  void skip(String name, String reason) {
    skipped.add(new BlockPlan.Skipped(name, reason));
  }

  List<ServerRule> rules() {
    List<ServerRule> rules = new ArrayList<>();
    agentsByName.forEach(
        (scope, names) -> {
          List<Wildcard> agents = names.values().stream().flatMap(List::stream).distinct().toList();
          rules.add(
              new ServerRule(
                  scope.ground,
                  List.copyOf(names.keySet()),
                  new ServerRule.Callers(agents, List.of(), scope.sparedAddresses),
                  scope.hosts,
                  scope.paths));
        });
    return rules;
  }

  List<BlockPlan.Skipped> skipped() {
    return List.copyOf(skipped);
  }
}
