package logaudit.judge;

import logaudit.dedup.Batch;
import logaudit.dedup.Fold;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.ingest.BatchWorker;
import logaudit.ingest.Layout;

/** Folds line records into requests and judges them. */
public abstract class FoldWorker<R> extends BatchWorker<R> implements Fold.Sink {
  final Context context;
  private final Fold fold;
  private final Judge judge;
  private final boolean[] reported;

  /** Lines in the user's range that an earlier file also holds. */
  public long duplicates;

  /** Some URL's lines came too thick for every copy to be seen together. */
  public boolean crowded;

  public FoldWorker(Layout layout, Context context) {
    super(layout);
    this.context = context;
    fold = new Fold(context.settings().merging().enabled(), layout.overlaps(), this);
    judge = new Judge(context, layout.lanes());
    reported = new boolean[context.roster().size()];
    for (int index = 0; index < reported.length; index++) {
      reported[index] = context.settings().chosen().includes(context.roster().get(index));
    }
  }

  protected abstract void take(Judged judged);

  @Override
  protected final void take(Batch whole) {
    fold.finish(whole);
  }

  protected boolean wants(Request request) {
    return context.settings().range().contains(request.time);
  }

  /** Whether it is a person's request, or a crawler's that the user chose. */
  protected final boolean isReported(Judged judged) {
    return judged.crawler == null || reported[judged.crawlerIndex];
  }

  @Override
  protected final void makeRoom(Batch full) {
    crowded |= !fold.makeRoom(full);
  }

  @Override
  public final void request(Request request) {
    if (wants(request)) {
      take(judge.judge(request));
    }
  }

  @Override
  public final void duplicate(Line line) {
    duplicates += context.settings().range().contains(line.stamp) ? 1 : 0;
  }
}
