package logaudit.robots;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import logaudit.robots.RobotsLine.Field;

/** A file's groups under one reading, by the tokens that they name. */
public final class Groups {
  /**
   * Its group declines AI training, and is no crawler's:
   * draft-kelley-aipref-training-preference-signal.
   */
  public static final String TRAINING_TOKEN = "__usage_ai-training";

  private record Mention(String token, RobotsLine agent, int group) {}

  private final Set<Interpretation> readings;
  private final Function<RuleSet.Source, RuleSet> compiler;
  private final List<Group> groups = new ArrayList<>();
  private final Map<String, List<Mention>> mentions = new HashMap<>();
  private final Map<List<Integer>, Selection> merged = new ConcurrentHashMap<>();

  // By the token in lower case, which is empty for no group.
  private final Map<String, Selection> ofAllGroups = new ConcurrentHashMap<>();
  private final Map<String, Selection> ofFirstGroup = new ConcurrentHashMap<>();

  Groups(
      List<RobotsLine> lines,
      Set<Interpretation> readings,
      Function<RuleSet.Source, RuleSet> compiler) {
    this.readings = readings;
    this.compiler = compiler;
    List<RobotsLine> agents = new ArrayList<>();
    List<RobotsLine> body = new ArrayList<>();
    boolean runEnded = true;
    for (RobotsLine line : lines) {
      if (line.misspelt() && readings.contains(Interpretation.STRICT_FIELDS)) {
        continue;
      }
      if (line.field() == Field.USER_AGENT) {
        if (runEnded) {
          add(agents, body);
          runEnded = false;
        }
        agents.add(line);
        index(line);
      } else if (line.field() != Field.BLANK && line.field() != Field.JUNK) {
        body.add(line);
        runEnded |= line.isRule() || readings.contains(Interpretation.SPLIT_GROUPS);
      }
    }
    add(agents, body);
  }

  /** In the file's order. */
  public List<Group> all() {
    return List.copyOf(groups);
  }

  /** Whether a User-agent line names this token, which may be "*". */
  public boolean has(String token) {
    return mentions.containsKey(token.toLowerCase(Locale.ROOT));
  }

  /**
   * The groups of the first token in the chain that has any. End the chain with "*" to fall back.
   *
   * @param firstOnly do not merge later groups that name the same token
   */
  public Selection select(List<String> chain, boolean firstOnly) {
    String token = "";
    for (int at = 0; at < chain.size() && token.isEmpty(); at++) {
      token = has(chain.get(at)) ? chain.get(at).toLowerCase(Locale.ROOT) : "";
    }
    boolean first = firstOnly && has(token);
    return (first ? ofFirstGroup : ofAllGroups)
        .computeIfAbsent(token, chosen -> selection(chosen, first));
  }

  private Selection selection(String chosen, boolean firstOnly) {
    List<Mention> found = mentions.getOrDefault(chosen, List.of());
    List<RobotsLine> agents = new ArrayList<>();
    List<Integer> numbers = new ArrayList<>();
    for (Mention mention : firstOnly ? found.subList(0, 1) : found) {
      agents.add(mention.agent());
      if (numbers.isEmpty() || numbers.get(numbers.size() - 1) != mention.group()) {
        numbers.add(mention.group());
      }
    }
    Selection rules = merged.computeIfAbsent(numbers, this::merge);
    String token = found.isEmpty() ? "" : found.get(0).token();
    return new Selection(
        token,
        List.copyOf(agents),
        rules.rules(),
        rules.crawlDelays(),
        rules.preferences(),
        rules.compiled());
  }

  /** Without a token or agents, since every token of these groups shares it. */
  private Selection merge(List<Integer> numbers) {
    List<RobotsLine> crawlDelays = new ArrayList<>();
    List<RobotsLine> extensions = new ArrayList<>();
    List<Rule> rules = new ArrayList<>();
    for (int number : numbers) {
      for (RobotsLine line : groups.get(number).body()) {
        if (line.rule() != null) {
          rules.add(line.rule());
        } else if (line.field() == Field.CRAWL_DELAY) {
          crawlDelays.add(line);
        } else if (line.field() == Field.EXTENSION) {
          extensions.add(line);
        }
      }
    }
    List<Rule> inOrder = List.copyOf(rules);
    return new Selection(
        "",
        List.of(),
        inOrder,
        List.copyOf(crawlDelays),
        PreferenceLine.compile(extensions),
        compiler.apply(RuleSet.Source.of(inOrder, readings)));
  }

  private void add(List<RobotsLine> agents, List<RobotsLine> body) {
    if (!agents.isEmpty()) {
      groups.add(new Group(List.copyOf(agents), List.copyOf(body)));
    }
    agents.clear();
    body.clear();
  }

  // The whole value counts too, or no group could name MJ12bot or "Sogou web spider".
  private void index(RobotsLine agent) {
    List<String> names = new ArrayList<>(List.of(agent.token(), agent.value()));
    if (agent.token().equalsIgnoreCase(TRAINING_TOKEN)) {
      // The draft asks for an exact match.
      names.remove(0);
    }
    if (readings.contains(Interpretation.VERSIONED_TOKENS)) {
      names.add(withoutVersion(agent));
    }
    for (int at = 0; at < names.size(); at++) {
      String name = names.get(at);
      if (!name.isEmpty() && names.indexOf(name) == at) {
        mentions
            .computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new ArrayList<>(1))
            .add(new Mention(name, agent, groups.size()));
      }
    }
  }

  static String withoutVersion(RobotsLine agent) {
    int slash = agent.value().indexOf('/');
    return slash < 0 ? agent.token() : agent.value().substring(0, slash);
  }
}
