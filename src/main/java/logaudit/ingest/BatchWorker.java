package logaudit.ingest;

import logaudit.dedup.Batch;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.SortedRecords;
import logaudit.shuffle.Stage;

/** Decodes line records and hands them on in batches; see {@link Batch}. */
public abstract class BatchWorker<R> implements Stage.Worker<R> {
  private final LineRecord decoder;
  private final Batch batch = new Batch(Batch.CAPACITY);
  private final Cursor record = new Cursor();

  public BatchWorker(Layout layout) {
    decoder = layout.decoder();
  }

  /** Takes a batch that no more lines will join. */
  protected abstract void take(Batch whole);

  /** Takes some or all of a full batch, and removes those lines. */
  protected void makeRoom(Batch full) {
    take(full);
    full.clear();
  }

  /** No more lines with this user agent and target will come. */
  protected void endVisitor() {}

  /** No more lines with this target will come. */
  protected void endUrl() {}

  @Override
  public final void read(SortedRecords records) {
    boolean more = records.next(record);
    while (more) {
      more = readUrl(records);
      endUrl();
    }
  }

  private boolean readUrl(SortedRecords records) {
    long url = record.key();
    boolean more;
    do {
      long agent = record.subkey();
      long time = record.time();
      if (batch.isFull()) {
        makeRoom(batch);
      }
      decoder.read(record, batch.append());
      more = records.next(record);
      boolean sameVisitor = more && record.key() == url && record.subkey() == agent;
      if (!sameVisitor || record.time() - time > Batch.REACH) {
        take(batch);
        batch.clear();
      }
      if (!sameVisitor) {
        endVisitor();
      }
    } while (more && record.key() == url);
    return more;
  }
}
