package logaudit.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import logaudit.base.TimeRange;
import logaudit.dedup.Batch;
import logaudit.dedup.Fold;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.ingest.BatchWorker;
import logaudit.ingest.Layout;
import logaudit.judge.Context;
import logaudit.judge.Judge;
import logaudit.judge.Judged;
import logaudit.judge.Site;
import logaudit.judge.Url;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Sieve;
import logaudit.shuffle.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of a pass over the lines: it folds, judges, and shows each query its requests.
 */
final class RequestWorker extends BatchWorker<QueryPass> implements Fold.Sink {
  private static final Query[] NOBODY = {};

  /** The queries that are shown one kind of request. */
  private static final class Audience {
    Query[] ofAnySite = NOBODY;
    final Map<Integer, List<Query>> bySite = new HashMap<>();
    boolean anyBySite;

    void add(Query query, int site) {
      if (site == Question.ANY_SITE) {
        ofAnySite = Arrays.copyOf(ofAnySite, ofAnySite.length + 1);
        ofAnySite[ofAnySite.length - 1] = query;
      } else {
        anyBySite = true;
        bySite.computeIfAbsent(site, unused -> new ArrayList<>()).add(query);
      }
    }
  }

  private final QueryPass pass;
  private final Fold fold;
  private final Judge judge;
  private final TimeRange range;
  private final boolean[] chosen;

  private @Nullable Sieve sieve = new Sieve();
  private final Audience bots = new Audience();
  private final Audience browsers = new Audience();
  private final Audience otherBots = new Audience();
  private final Audience otherBrowsers = new Audience();

  /** The queries that do something when a URL ends. */
  private final Query[] byUrl;

  private @Nullable Url url;

  RequestWorker(List<Question<?>> questions, QueryPass pass, Layout layout, Context context) {
    super(layout);
    this.pass = pass;
    fold = new Fold(context.settings().merging().enabled(), layout.overlaps(), this);
    judge = new Judge(context, layout.lanes());
    range = context.settings().range();
    chosen = new boolean[context.roster().size()];
    for (int index = 0; index < chosen.length; index++) {
      chosen[index] = context.settings().chosen().includes(context.roster().get(index));
    }
    for (int at = 0; at < questions.size(); at++) {
      seat(questions.get(at), pass.queries.get(at));
    }

    byUrl = pass.queries.stream().filter(Query.ByUrl.class::isInstance).toArray(Query[]::new);
  }

  private void seat(Question<?> question, Query query) {
    Sieve own = question.sieve();
    sieve = sieve == null || own == null ? null : sieve.keep(own);
    if (question.whose != Question.Whose.BROWSERS) {
      (question.isUnfiltered() ? List.of(bots, otherBots) : List.of(bots))
          .forEach(audience -> audience.add(query, question.site()));
    }
    if (question.whose != Question.Whose.BOTS) {
      (question.isUnfiltered() ? List.of(browsers, otherBrowsers) : List.of(browsers))
          .forEach(audience -> audience.add(query, question.site()));
    }
  }

  @Override
  public @Nullable Predicate<Cursor> sieve() {
    return sieve;
  }

  @Override
  protected void take(Batch whole) {
    fold.finish(whole);
  }

  @Override
  protected void makeRoom(Batch full) {
    pass.totals.crowded.addIf(!fold.makeRoom(full));
  }

  @Override
  public void duplicate(Line line) {
    pass.totals.duplicates.addIf(range.contains(line.stamp));
  }

  @Override
  public void request(Request request) {
    boolean inRange = range.contains(request.time);
    if (inRange) {
      pass.totals.merges.add(request);
    } else if (otherBots.ofAnySite.length + otherBrowsers.ofAnySite.length == 0) {
      return;
    }
    Judged judged = judge.judge(request);
    url = judged.url;
    Audience audience =
        judged.crawler == null
            ? (inRange ? browsers : otherBrowsers)
            : (inRange && chosen[judged.crawlerIndex] ? bots : otherBots);
    for (Query query : audience.ofAnySite) {
      query.add(judged);
    }
    Site site = judged.site;
    if (site != null && audience.anyBySite) {
      audience.bySite.getOrDefault(site.index(), List.of()).forEach(query -> query.add(judged));
    }
  }

  @Override
  protected void endUrl() {
    Url ended = url;
    if (ended != null) {
      for (Query query : byUrl) {
        ((Query.ByUrl) query).endUrl(ended);
      }
      url = null;
    }
  }

  @Override
  public QueryPass finish() {
    return pass.ended();
  }
}
