package logaudit.audit;

import java.util.HashMap;
import java.util.Map;
import logaudit.base.Mergeable;

/** What the requests showed once they were put in order: for each row, and for the suspects. */
public final class Timelines implements Mergeable<Timelines> {
  private static final long serialVersionUID = 1;

  public final Map<Integer, Timeline.Result> byRow = new HashMap<>();
  public final Suspects suspects = new Suspects();

  @Override
  public void merge(Timelines other) {
    byRow.putAll(other.byRow);
    suspects.merge(other.suspects);
  }
}
