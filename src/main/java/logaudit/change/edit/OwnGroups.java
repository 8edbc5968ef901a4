package logaudit.change.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logaudit.base.Words;
import logaudit.crawler.Crawler;
import logaudit.robots.Group;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsLine;
import logaudit.verdict.CrawlerRules;

/** Gives crawlers groups of their own, each a copy of the lines that apply to them now. */
final class OwnGroups {
  private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9][-A-Za-z0-9_.]{0,63}");

  /** Extensions that hold for the whole file, wherever they stand. */
  private static final Set<String> FILE_WIDE = Set.of("host", "clean-param");

  /** Crawlers that have the same lines share one new group. */
  record Source(String group, List<RobotsLine> lines) {}

  private final RobotsFile file;
  private final List<Crawler> known;
  private final Map<Source, List<String>> tokensBySource = new LinkedHashMap<>();
  private final Map<String, Source> planned = new HashMap<>();

  OwnGroups(RobotsFile file, List<Crawler> known) {
    this.file = file;
    this.known = known;
  }

  boolean hasOwnGroup(Crawler crawler) {
    return !crawler.tokens().isEmpty() && file.groups().has(crawler.tokens().get(0));
  }

  /**
   * Plans groups for the crawler and for all that would fall back to them. Returns false, and plans
   * none, if a User-agent line for one of them could reach some other crawler.
   */
  boolean add(Crawler violator) {
    List<Crawler> family = family(violator);
    Map<String, Source> wanted = new HashMap<>(planned);
    for (Crawler crawler : family) {
      if (!canName(crawler)
          || !wanted
              .computeIfAbsent(key(crawler), unused -> source(crawler))
              .equals(source(crawler))) {
        return false;
      }
    }
    for (Crawler crawler : family) {
      Source source = source(crawler);
      if (planned.putIfAbsent(key(crawler), source) == null) {
        tokensBySource
            .computeIfAbsent(source, unused -> new ArrayList<>())
            .add(crawler.tokens().get(0));
      }
    }
    return true;
  }

  private List<Crawler> family(Crawler violator) {
    List<Crawler> family = new ArrayList<>(List.of(violator));
    for (int at = 0; violator.known() && at < family.size(); at++) {
      String token = key(family.get(at));
      for (Crawler other : known) {
        if (!family.contains(other)
            && !hasOwnGroup(other)
            && other.tokens().stream().anyMatch(token::equalsIgnoreCase)) {
          family.add(other);
        }
      }
    }
    return family;
  }

  // Google's parser ends a token at its first digit or dot, so Googlebot2 would name Googlebot.
  boolean canName(Crawler crawler) {
    if (crawler.tokens().isEmpty()) {
      return false;
    }
    String token = crawler.tokens().get(0);
    String stem = token.split("[^-A-Za-z_]", 2)[0];
    boolean cut = !stem.equals(token);
    return !(cut && (file.groups().has(stem) || isKnownToken(stem)))
        && (crawler.known() || (TOKEN.matcher(token).matches() && !isKnownToken(token)));
  }

  private boolean isKnownToken(String token) {
    return known.stream()
        .flatMap(each -> Stream.concat(each.tokens().stream(), each.alternateTokens().stream()))
        .anyMatch(token::equalsIgnoreCase);
  }

  /** The token of its own group, in lower case; empty if it reads none. */
  static String key(Crawler crawler) {
    return crawler.tokens().stream().findFirst().orElse("").toLowerCase(Locale.ROOT);
  }

  private Source source(Crawler crawler) {
    CrawlerRules rules = CrawlerRules.of(file, crawler);
    Set<RobotsLine> lines = new TreeSet<>(Comparator.comparingInt(RobotsLine::number));
    rules.rules().forEach(rule -> lines.add(file.lines().get(rule.line() - 1)));
    // A line between two User-agent lines is meant only for those above it.
    for (Group group : file.groupsAsWritten().all()) {
      if (!Collections.disjoint(group.agents(), rules.selection().agents())) {
        group.body().stream().filter(line -> isSetting(line, crawler)).forEach(lines::add);
      }
    }
    return new Source(rules.group(), List.copyOf(lines));
  }

  private static boolean isSetting(RobotsLine line, Crawler crawler) {
    return line.field() == RobotsLine.Field.CRAWL_DELAY
        ? crawler.crawlDelay() != Crawler.CrawlDelay.IGNORED
        : !line.isRule() && belongsToGroup(line);
  }

  /** False for a line such as Sitemap, which only happens to stand in a group. */
  static boolean belongsToGroup(RobotsLine line) {
    return line.isRule()
        || line.field() == RobotsLine.Field.CRAWL_DELAY
        || (line.field() == RobotsLine.Field.EXTENSION
            && !FILE_WIDE.contains(line.key().toLowerCase(Locale.ROOT)));
  }

  /** The file with the planned groups at its end. Each edit is described to {@code edits}. */
  RobotsFile write(Consumer<String> edits) {
    if (tokensBySource.isEmpty()) {
      return file;
    }
    Draft draft = new Draft(file);
    for (Map.Entry<Source, List<String>> group : tokensBySource.entrySet()) {
      Source source = group.getKey();
      draft.appendGroup(
          source.group.isEmpty()
              ? "No group applied to these. This one keeps them from falling back to another."
              : "A copy of the "
                  + source.group
                  + " group, which this one replaces. Keep the two in step.",
          group.getValue(),
          edits);
      source.lines.forEach(line -> draft.append(draft.raw(line)));
      if (!Draft.hasPlainRule(source.lines)) {
        draft.append("Disallow:");
      }
      edits.accept(describe(source, group.getValue()));
    }
    return draft.finish();
  }

  private static String describe(Source source, List<String> tokens) {
    long rules = source.lines.stream().filter(RobotsLine::isRule).count();
    return "Added a group for "
        + Words.list(tokens, 10)
        + (rules == 0
            ? ", with no rules, as before."
            : ", with the " + Words.count(rules, "rule") + " of the " + source.group + " group.");
  }
}
