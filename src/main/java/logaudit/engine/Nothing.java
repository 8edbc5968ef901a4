package logaudit.engine;

import java.util.function.BiConsumer;
import logaudit.base.Mergeable;
import logaudit.dedup.Line;

/** The summary of a pass that only writes records. */
enum Nothing implements Mergeable<Nothing> {
  NOTHING;

  /** Handles one record. */
  interface Step {
    void take(Cursor record);
  }

  @Override
  public void merge(Nothing other) {}

  /** Gives each line record, and the line that it holds. */
  static Stage.Worker<Nothing> forEachLine(Layout layout, BiConsumer<Cursor, Line> step) {
    LineRecord decoder = layout.decoder();
    Line line = new Line();
    return forEach(
        record -> {
          decoder.read(record, line);
          step.accept(record, line);
        });
  }

  static Stage.Worker<Nothing> forEach(Step step) {
    return new Stage.Worker<>() {
      @Override
      public void read(SortedRecords records) {
        for (Cursor record = new Cursor(); records.next(record); ) {
          step.take(record);
        }
      }

      @Override
      public Nothing finish() {
        return NOTHING;
      }
    };
  }
}
