package logaudit.engine;

import logaudit.base.Mergeable;

/** The summary of a pass that only writes records. */
enum Nothing implements Mergeable<Nothing> {
  NOTHING;

  /** Handles one record. */
  interface Step {
    void take(Cursor record);
  }

  @Override
  public void merge(Nothing other) {}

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
