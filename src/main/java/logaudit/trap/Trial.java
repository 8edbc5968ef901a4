package logaudit.trap;

import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import logaudit.base.Hashes;
import logaudit.dedup.Line;
import logaudit.judge.Judged;
import logaudit.judge.Url;
import logaudit.query.Counter;
import logaudit.query.Counts;
import logaudit.query.Distinct;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Regrouping;
import logaudit.query.Sieve;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyGroup;
import logaudit.shuffle.RecordWriter;
import org.jspecify.annotations.Nullable;

/** Replays the rules that would close each suspected trap on people's requests. */
final class Trial extends Query {
  /** Scrapers with a browser's header love traps. With this many known people, only they count. */
  private static final int ENOUGH_PEOPLE = 50;

  /** Somebody looks at an old version now and then. More use than this makes it a wanted page. */
  private static final int WANTED_ONE_IN = 20;

  /** This many of a host's browsers' requests show such a share well. More would only cost time. */
  private static final int SAMPLE = 50_000;

  /** Room for each host's closings in a list's number, and then for all its pages. */
  private static final int ALL_PAGES = Integer.SIZE;

  private static final long ASSET = 0;
  private static final long PAGE = 1;

  private record Candidate(Family family, Closing closing) implements Serializable {}

  private final Counter people = part(new Counter());

  // By list: the pages at which browsers came to the site, and the URLs that they were served.
  private final Counts<Integer> arrivals = part(new Counts<>());
  private final Distinct used = distinct();

  private final transient Regrouping byCaller = regrouping(this::follow);
  private final transient Map<Integer, List<Candidate>> byHost;
  private final transient long oneIn;
  private final transient Map<Integer, List<Predicate<Url>>> matchers = new HashMap<>();
  transient @Nullable Question<TrapCosts> costs;

  private Trial(Map<Integer, List<Candidate>> byHost, long oneIn) {
    this.byHost = byHost;
    this.oneIn = oneIn;
  }

  /** {@code browsers} is how many requests they made to the quietest of these hosts. */
  static Question<Trial> question(Map<Integer, List<Family>> suspects, long browsers) {
    Map<Integer, List<Candidate>> byHost = new TreeMap<>();
    suspects.forEach(
        (host, families) ->
            byHost.put(
                host,
                families.stream()
                    .flatMap(
                        family ->
                            family.closings().stream()
                                .map(closing -> new Candidate(family, closing)))
                    .toList()));
    long oneIn = Long.highestOneBit(1 + browsers / SAMPLE);
    return new Question<>(
            "people in suspected traps",
            Question.Whose.BROWSERS,
            context -> new Trial(byHost, oneIn))
        .sifting(new Sieve().keepSample(oneIn));
  }

  @Override
  public void add(Judged judged) {
    Line line = judged.request.line;
    long caller = Hashes.of(line.client, line.agentHash);
    if (!Sieve.isSampled(caller, oneIn)) {
      return;
    }
    if (judged.loadedAsset()) {
      byCaller.begin(caller, 0, ASSET, 0, 0).end();
    } else if (judged.isPage() && byHost.containsKey(judged.host)) {
      List<Predicate<Url>> closings =
          matchers.computeIfAbsent(
              judged.host,
              host -> candidates(host).stream().map(each -> each.closing.matcher()).toList());
      long closedBy = 0;
      for (int at = 0; at < closings.size(); at++) {
        closedBy |= closings.get(at).test(judged.url) ? 1L << at : 0;
      }
      RecordWriter out =
          byCaller.begin(
              caller, !line.hasReferer || judged.sender() != 0 ? 1 : 0, PAGE, line.url, 2);
      out.putLong(judged.host);
      out.putLong(closedBy);
      out.end();
    }
  }

  private List<Candidate> candidates(int host) {
    return byHost.getOrDefault(host, List.of());
  }

  private void follow(KeyGroup requests) {
    Cursor record = requests.record;
    boolean person = record.time() == ASSET;
    people.addIf(person);
    do {
      if (record.time() == PAGE) {
        count(record, false);
        if (person) {
          count(record, true);
        }
      }
    } while (requests.next());
  }

  private void count(Cursor page, boolean sure) {
    int host = (int) page.peek(0);
    arrivals.add(list(host, ALL_PAGES, sure), page.tag());
    for (long bits = page.peek(1); bits != 0; bits &= bits - 1) {
      int list = list(host, Long.numberOfTrailingZeros(bits), sure);
      arrivals.add(list, page.tag());
      used.add(list, page.position());
    }
  }

  private static int list(int host, int candidate, boolean sure) {
    return 2 * (host * (ALL_PAGES + 1) + candidate) + (sure ? 1 : 0);
  }

  private boolean isHarmless(int host, int candidate) {
    Family family = candidates(host).get(candidate).family;
    boolean sure = people.count >= ENOUGH_PEOPLE;
    long urls = oneIn * used.count(list(host, candidate, sure));
    if (!family.isPlainlyEndless() && !family.isFilter()) {
      return sure && urls == 0;
    }
    return urls * WANTED_ONE_IN < family.urls()
        && arrivals.get(list(host, candidate, sure)) * WANTED_ONE_IN
            <= arrivals.get(list(host, ALL_PAGES, sure));
  }

  @Override
  public List<Question<?>> followUps() {
    Map<Integer, Map<Family, Closing>> harmless = new TreeMap<>();
    byHost.forEach(
        (host, candidates) -> {
          for (int at = 0; at < candidates.size(); at++) {
            if (isHarmless(host, at)) {
              harmless
                  .computeIfAbsent(host, unused -> new LinkedHashMap<>())
                  .putIfAbsent(candidates.get(at).family, candidates.get(at).closing);
            }
          }
        });
    costs = harmless.isEmpty() ? null : TrapCosts.question(harmless);
    return costs == null ? List.of() : List.of(costs);
  }
}
