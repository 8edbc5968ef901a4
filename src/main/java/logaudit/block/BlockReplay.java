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
final class BlockReplay implements Study<BlockReplay> {
  private static final long serialVersionUID = 1;

  private record Paths(Pattern forbidden, Pattern excepted, boolean plainOnly)
      implements Serializable {}

  private final List<BlockRules> rules;
  private final List<List<Paths>> paths;
  private final BlockMatcher agents;
  private final BlockMatcher lookalikes;
  private final Pattern oddSpelling;
  private final Map<String, Block.Effect> effects = new TreeMap<>();
  long requests;

  BlockReplay(List<BlockRules> rules, Block.Server server) {
    this.rules = rules;
    paths = rules.stream().map(BlockReplay::compile).toList();
    agents = new BlockMatcher(rules.stream().map(BlockRules::agents).toList());
    lookalikes = new BlockMatcher(rules.stream().map(BlockRules::lookalikes).toList());
    // Without regexes, Cloudflare can only look for the percent sign.
    oddSpelling =
        Pattern.compile(server == Block.Server.CLOUDFLARE ? "%" : BlockPattern.ODD_SPELLING);
  }

  private static List<Paths> compile(BlockRules rules) {
    return rules.paths().stream()
        .map(
            paths ->
                new Paths(
                    BlockPattern.compile(paths.forbidden()),
                    BlockPattern.compile(paths.excepted()),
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
      count(new Block.Effect(name, refused, violation, refused * violation));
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

  private void count(Block.Effect effect) {
    effects.merge(effect.name(), effect, Block.Effect::plus);
  }

  List<Block.Effect> effects() {
    return List.copyOf(effects.values());
  }

  @Override
  public void merge(BlockReplay other) {
    requests += other.requests;
    other.effects.values().forEach(this::count);
  }
}
