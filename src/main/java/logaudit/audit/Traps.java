package logaudit.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Hashes;
import logaudit.base.Words;
import logaudit.ingest.Roster;
import logaudit.judge.Judged;
import logaudit.judge.Study;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Finds query parameters whose combinations multiply a few pages into thousands of crawled URLs
 * that no rule covers. A facet has few values, each met in many URLs; an id has one for each URL.
 */
final class Traps implements Study<Traps> {
  private static final long serialVersionUID = 1;

  /** The shortest names are kept, a choice that does not depend on the order of the input. */
  private static final int MAX_PARAMETERS = 300;

  private static final int MAX_NAME_LENGTH = 40;
  private static final int MAX_TERMS = 32;
  private static final int MIN_URLS = 500;
  private static final int URLS_PER_VALUE = 5;
  private static final int URLS_PER_PAGE = 10;
  private static final Pattern SAFE_NAME = Pattern.compile("[\\w.%\\[\\]-]+");

  /** Blocking these would hide whatever is listed past the first page. */
  private static final Set<String> PAGING = Set.of("page", "p", "pg", "paged", "offset", "start");

  private final TreeMap<String, Parameter> shortest = new TreeMap<>(new ByLength());
  private final Map<Long, Parameter> byHash = new HashMap<>();
  private final BitSet rowsOnThisUrl = new BitSet();
  private byte @Nullable [] current;
  private long urlNumber;

  @Override
  public void add(Judged judged) {
    if (judged.ruling.verdict() == Verdict.ALLOWED && judged.ruling.rule() == null) {
      current = judged.target();
      rowsOnThisUrl.set(judged.crawlerIndex);
    }
  }

  @Override
  public void endUrl() {
    byte[] target = current;
    if (target == null) {
      return;
    }
    int query = find(target, '?', 0, target.length);
    if (query < target.length) {
      countTerms(target, query);
    }
    current = null;
    rowsOnThisUrl.clear();
  }

  private void countTerms(byte[] target, int query) {
    urlNumber++;
    long page = Hashes.of(target, 0, query);
    int from = query + 1;
    for (int terms = 0; from < target.length && terms < MAX_TERMS; terms++) {
      int end = find(target, '&', from, target.length);
      int equals = find(target, '=', from, end);
      Parameter parameter =
          equals < end && equals - from <= MAX_NAME_LENGTH ? parameter(target, from, equals) : null;
      if (parameter != null) {
        parameter.values.add(Hashes.of(target, equals, end));
        parameter.pages.add(page);
        parameter.crawlers.or(rowsOnThisUrl);
        parameter.repeats |= parameter.lastUrl == urlNumber;
        parameter.urls += parameter.lastUrl == urlNumber ? 0 : 1;
        parameter.lastUrl = urlNumber;
      }
      from = end + 1;
    }
  }

  private @Nullable Parameter parameter(byte[] target, int from, int to) {
    Parameter known = byHash.get(Hashes.of(target, from, to));
    if (known != null) {
      return known;
    }
    String name = new String(target, from, to - from, ISO_8859_1);
    return SAFE_NAME.matcher(name).matches() ? admit(name) : null;
  }

  private @Nullable Parameter admit(String name) {
    if (shortest.size() == MAX_PARAMETERS && !shortest.containsKey(name)) {
      if (shortest.ceilingKey(name) == null) {
        return null;
      }
      byHash.remove(Hashes.of(shortest.pollLastEntry().getKey()));
    }
    Parameter parameter = shortest.computeIfAbsent(name, Parameter::new);
    byHash.put(Hashes.of(name), parameter);
    return parameter;
  }

  private static int find(byte[] bytes, char wanted, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != wanted) {
      at++;
    }
    return at;
  }

  @Override
  public void merge(Traps other) {
    for (Parameter theirs : other.shortest.values()) {
      Parameter mine = admit(theirs.name);
      if (mine != null) {
        mine.urls += theirs.urls;
        mine.repeats |= theirs.repeats;
        mine.values.addAll(theirs.values);
        mine.pages.addAll(theirs.pages);
        mine.crawlers.or(theirs.crawlers);
      }
    }
  }

  /** The facets, the most used first; empty unless together they make a trap. */
  private List<Parameter> facets() {
    List<Parameter> facets =
        shortest.values().stream()
            .filter(Parameter::isFacet)
            .sorted(Comparator.comparingLong(parameter -> -parameter.urls))
            .toList();
    if (facets.isEmpty() || facets.get(0).urls < MIN_URLS) {
      return List.of();
    }
    // Their values must be able to explain the URLs; else an id beside them does.
    double combinations = facets.get(0).pages.size();
    for (Parameter facet : facets) {
      combinations *= facet.repeats ? Math.pow(2, facet.values.size()) : facet.values.size() + 1;
    }
    boolean combined = facets.size() > 1 || facets.get(0).repeats;
    return combined && URLS_PER_PAGE * combinations >= facets.get(0).urls ? facets : List.of();
  }

  List<String> proposedRules() {
    return facets().stream()
        .flatMap(facet -> Stream.of("?", "&").map(lead -> "Disallow: /*" + lead + facet.name + "="))
        .toList();
  }

  List<Finding> findings(Roster roster) {
    List<Parameter> facets = facets();
    if (facets.isEmpty()) {
      return List.of();
    }
    Parameter top = facets.get(0);
    List<String> crawlers = top.crawlers.stream().mapToObj(at -> roster.get(at).name()).toList();
    return List.of(
        new Finding(
            FindingCode.CRAWL_TRAP,
            Severity.WARNING,
            null,
            null,
            "Combinations of "
                + Words.list(facets.stream().map(facet -> facet.name).toList(), 8)
                + " multiply "
                + Words.count(top.pages.size(), "page")
                + " into at least "
                + Words.count(top.urls, "crawled URL")
                + " that no rule covers for "
                + Words.list(crawlers, 4)
                + ".",
            "Add the proposed rules, such as Disallow: /*?"
                + top.name
                + "=, to the groups that those crawlers select, and try the file with logaudit whatif."));
  }

  private static final class Parameter implements Serializable {
    private static final long serialVersionUID = 1;

    final String name;
    final FewHashes values = new FewHashes();
    final FewHashes pages = new FewHashes();
    final BitSet crawlers = new BitSet();
    long urls;
    long lastUrl;
    boolean repeats;

    Parameter(String name) {
      this.name = name;
    }

    boolean isFacet() {
      return !PAGING.contains(name.toLowerCase(Locale.ROOT))
          && values.size() > 1
          && !values.isFull()
          && !pages.isFull()
          && urls >= MIN_URLS / 10
          && urls >= (long) URLS_PER_VALUE * values.size()
          && urls >= (long) URLS_PER_PAGE * pages.size();
    }
  }

  /** Counts distinct hashes exactly, up to the point where they are no longer few. */
  private static final class FewHashes implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int LIMIT = 1_000;

    private final Set<Long> hashes = new HashSet<>();

    void add(long hash) {
      if (!isFull()) {
        hashes.add(hash);
      }
    }

    void addAll(FewHashes other) {
      other.hashes.forEach(this::add);
    }

    int size() {
      return hashes.size();
    }

    boolean isFull() {
      return hashes.size() == LIMIT;
    }
  }

  private static final class ByLength implements Comparator<String>, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public int compare(String one, String other) {
      return one.length() != other.length() ? one.length() - other.length() : one.compareTo(other);
    }
  }
}
