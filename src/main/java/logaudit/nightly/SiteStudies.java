package logaudit.nightly;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import logaudit.ingest.Coverage;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.judge.Study;

/**
 * Studies of single sites, run as one. Each gets all its own site's requests. Other sites' requests
 * show only that a shared log was running, so when the studies are many, each gets a sample of
 * them.
 */
final class SiteStudies implements Study<SiteStudies> {
  private static final long serialVersionUID = 1;

  /** How many other sites' studies see one request. */
  private static final int MAX_WITNESSES = 4;

  private static final long SLOT_MILLIS = 30_000;

  /** A study of the site with this index. */
  record Wanted(int site, Study.Factory<?> factory) implements Serializable {}

  private final List<Wanted> wanted;
  private final List<Study<?>> studies = new ArrayList<>();
  private final Map<Integer, List<Integer>> bySite = new HashMap<>();
  private final BitSet sawUrl = new BitSet();
  private final int stride;

  SiteStudies(Context context, List<Wanted> wanted) {
    this.wanted = wanted;
    for (Wanted one : wanted) {
      bySite.computeIfAbsent(one.site, unused -> new ArrayList<>()).add(studies.size());
      studies.add((Study<?>) one.factory.create(context));
    }
    stride = (wanted.size() + MAX_WITNESSES - 1) / MAX_WITNESSES;
  }

  /**
   * Each comparison walks all the logged seconds. For many of them, only the first and last of each
   * half minute are kept, which leaves the ends of every gap as they are.
   */
  static Context contextFor(int studies, Context whole) {
    if (studies <= MAX_WITNESSES) {
      return whole;
    }
    Map<Long, LongSummaryStatistics> slots = new HashMap<>();
    whole
        .coverage()
        .forEach(
            time ->
                slots
                    .computeIfAbsent(time / SLOT_MILLIS, slot -> new LongSummaryStatistics())
                    .accept(time));
    Coverage thin = new Coverage();
    for (LongSummaryStatistics slot : slots.values()) {
      thin.add(slot.getMin());
      thin.add(slot.getMax());
    }
    return whole.with(thin);
  }

  Study<?> get(int index) {
    return studies.get(index);
  }

  @Override
  public void add(Judged judged) {
    int site = judged.site == null ? -1 : judged.site.index();
    bySite.getOrDefault(site, List.of()).forEach(index -> give(index, judged));
    // A comparison counts the crawler requests that it leaves out, and a sample would miscount.
    if (stride == 1 || judged.crawler == null) {
      int first = Math.floorMod(judged.request.time / 1000, stride);
      for (int index = first; index < studies.size(); index += stride) {
        if (wanted.get(index).site != site) {
          give(index, judged);
        }
      }
    }
  }

  private void give(int index, Judged judged) {
    studies.get(index).add(judged);
    sawUrl.set(index);
  }

  @Override
  public void endUrl() {
    sawUrl.stream().forEach(index -> studies.get(index).endUrl());
    sawUrl.clear();
  }

  @Override
  public void merge(SiteStudies other) {
    for (int index = 0; index < studies.size(); index++) {
      merge(studies.get(index), other.studies.get(index));
    }
  }

  @SuppressWarnings("unchecked") // One factory made both.
  private static <S extends Study<S>> void merge(Study<S> into, Study<?> other) {
    into.merge((S) other);
  }
}
