package logaudit.audit.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import logaudit.audit.kit.PerRow;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.audit.kit.TextCheck;
import logaudit.audit.kit.TopTexts;
import logaudit.audit.kit.TopUrls;
import logaudit.audit.result.Breakdown;
import logaudit.base.FileType;
import logaudit.base.Mergeable;
import logaudit.base.QueryTerms;
import logaudit.base.Targets;
import logaudit.base.Words;
import logaudit.judge.Context;
import logaudit.judge.Judged;

/** What each caller took: by status, kind of file, section, parameter and URL. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class Takings extends TextCheck<Takings> {
  private static final long serialVersionUID = 1;
  private static final int KEPT = 20;
  private static final FileType[] TYPES = FileType.values();

  private final PerRow<Taken> rows = new PerRow<>();

  private final transient List<Taken> onThisUrl = new ArrayList<>();
  private final transient QueryTerms terms = new QueryTerms();
  private transient byte[] target = {};

  public Takings() {
    // Two lists for each row: its sections, then its parameters.
    super(KEPT);
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    Taken taken = rows.get(judged.row());
    if (taken == null) {
      taken = rows.put(judged.row(), new Taken(judged.row()));
    }
    if (taken.urlRequests++ == 0) {
      onThisUrl.add(taken);
    }
    long size = Math.max(0, judged.request.line.size);
    taken.urlBytes += size;
    taken.statuses.add(judged.request.line.status, 1, size);
    target = judged.target();
  }

  @Override
  public void endUrl(Regrouping out) {
    int type = FileType.of(target).ordinal();
    int sectionEnd = Targets.sectionEnd(target, 0, target.length);
    terms.read(target, 0, target.length);
    for (int at = 0; at < onThisUrl.size(); at++) {
      Taken taken = onThisUrl.get(at);
      taken.types.add(type, taken.urlRequests, taken.urlBytes);
      taken.urls.offer(target, taken.urlRequests, taken.urlBytes);
      texts.add(2 * taken.row, target, 0, sectionEnd, taken.urlRequests, taken.urlBytes, out);
      for (int term = 0; term < terms.size(); term++) {
        if (!terms.repeatsName(term)) {
          texts.add(
              2 * taken.row + 1,
              target,
              terms.start(term),
              terms.equalsSign(term),
              taken.urlRequests,
              taken.urlBytes,
              out);
        }
      }
      taken.urlRequests = 0;
      taken.urlBytes = 0;
    }
    onThisUrl.clear();
  }

  @Override
  public void merge(Takings other) {
    rows.merge(other.rows);
    super.merge(other);
  }

  @Override
  public void report(Results results) {
    Context context = results.context();
    results
        .entries()
        .forEach(
            (row, entry) -> {
              Taken taken = Objects.requireNonNull(rows.get(row));
              boolean sized = entry.bytes() != null;
              results.add(
                  row,
                  Breakdown.top(
                      "statuses",
                      "Statuses",
                      TopTexts.items(
                          taken.statuses.top(
                              status -> status == 0 ? "not recorded" : Integer.toString(status)),
                          sized,
                          text -> text)));
              results.add(
                  row,
                  Breakdown.top(
                      "types",
                      "Kinds",
                      TopTexts.items(
                          taken.types.top(type -> Words.label(TYPES[type])), sized, text -> text)));
              results.add(
                  row,
                  Breakdown.top(
                      "sections",
                      "Sections",
                      TopTexts.items(texts.top(2 * row), sized, context::shown)));
              results.add(
                  row,
                  Breakdown.top(
                      "parameters",
                      "Parameters",
                      TopTexts.items(
                          texts.top(2 * row + 1),
                          sized,
                          name -> context.shown("?" + name).substring(1))));
              results.add(
                  row,
                  Breakdown.top(
                      "top_urls",
                      "Top URLs",
                      TopTexts.items(taken.urls.list(context), sized, text -> text)));
            });
  }

  private static final class Taken implements Mergeable<Taken> {
    private static final long serialVersionUID = 1;
    final int row;
    final FewSums statuses = new FewSums();
    final FewSums types = new FewSums();
    final TopUrls urls = new TopUrls();
    long urlRequests;
    long urlBytes;

    Taken(int row) {
      this.row = row;
    }

    @Override
    public void merge(Taken other) {
      statuses.merge(other.statuses);
      types.merge(other.types);
      urls.merge(other.urls);
    }
  }

  /** Requests and bytes for each of a few numbers, of which the first are the commonest. */
  private static final class FewSums implements Mergeable<FewSums> {
    private static final long serialVersionUID = 1;
    private static final int WORDS = 3;
    private long[] sums = {};

    void add(long key, long requests, long bytes) {
      int at = 0;
      while (at < sums.length && sums[at] != key) {
        at += WORDS;
      }
      if (at == sums.length) {
        sums = Arrays.copyOf(sums, at + WORDS);
        sums[at] = key;
      }
      sums[at + 1] += requests;
      sums[at + 2] += bytes;
    }

    @Override
    public void merge(FewSums other) {
      for (int at = 0; at < other.sums.length; at += WORDS) {
        add(other.sums[at], other.sums[at + 1], other.sums[at + 2]);
      }
    }

    List<TopTexts.Sum> top(IntFunction<String> label) {
      return IntStream.iterate(0, at -> at < sums.length, at -> at + WORDS)
          .mapToObj(at -> new TopTexts.Sum(label.apply((int) sums[at]), sums[at + 1], sums[at + 2]))
          .sorted()
          .limit(KEPT)
          .toList();
    }
  }
}
