package logaudit.block;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import logaudit.judge.Judged;
import logaudit.judge.Study;
import logaudit.verdict.Verdict;

/** The last look at the log: tries the finished rules on every request, as the server would. */
final class DryRun implements Study<DryRun> {
  private static final long serialVersionUID = 1;

  private record Paths(Pattern forbidden, Pattern excepted, boolean plainOnly)
      implements Serializable {}

  private final List<ServerRule> rules;
  private final List<List<Paths>> paths;
  private final AgentIndex agents;
  private final AgentIndex lookalikes;
  private final Pattern oddSpelling;
  private final Map<String, BlockPlan.Effect> effects = new TreeMap<>();
  long requests;

  DryRun(List<ServerRule> rules, BlockPlan.Server server) {
    this.rules = rules;
    paths = rules.stream().map(DryRun::compile).toList();
    agents = new AgentIndex(rules.stream().map(ServerRule::agents).toList());
    lookalikes = new AgentIndex(rules.stream().map(ServerRule::lookalikes).toList());
    // Without regexes, Cloudflare can only look for the percent sign.
    oddSpelling =
        Pattern.compile(server == BlockPlan.Server.CLOUDFLARE ? "%" : Wildcard.ODD_SPELLING);
  }

  private static List<Paths> compile(ServerRule rules) {
    return rules.paths().stream()
        .map(
            paths ->
                new Paths(
                    Wildcard.compile(paths.forbidden()),
                    Wildcard.compile(paths.excepted()),
                    paths.plainOnly()))
        .toList();
  }

  @Override
  public void add(Judged judged) {
    requests++;
    long refused = refuses(judged) ? 1 : 0;
    long violation = judged.ruling.verdict() == Verdict.VIOLATION ? 1 : 0;
    if (refused + violation > 0) {
      String name = judged.crawler == null ? "(people)" : judged.crawler.name();
      count(new BlockPlan.Effect(name, refused, violation, refused * violation));
    }
  }

  private boolean refuses(Judged judged) {
    String header = judged.request.line.agent;
    String host = judged.site == null ? judged.request.host : judged.site.host();
    for (int at : agents.matching(header)) {
      String wanted = rules.get(at).host();
      if ((wanted.isEmpty() || wanted.equals(host))
          && Arrays.binarySearch(lookalikes.matching(header), at) < 0
          && forbids(paths.get(at), new String(judged.target(), ISO_8859_1))) {
        return true;
      }
    }
    return false;
  }

  private boolean forbids(List<Paths> groups, String target) {
    return groups.stream()
        .anyMatch(
            group ->
                group.forbidden.matcher(target).lookingAt()
                    && !group.excepted.matcher(target).lookingAt()
                    && !(group.plainOnly && oddSpelling.matcher(target).find()));
  }

  private void count(BlockPlan.Effect effect) {
    effects.merge(effect.name(), effect, BlockPlan.Effect::plus);
  }

  List<BlockPlan.Effect> effects() {
    return List.copyOf(effects.values());
  }

  @Override
  public void merge(DryRun other) {
    requests += other.requests;
    other.effects.values().forEach(this::count);
  }
}
