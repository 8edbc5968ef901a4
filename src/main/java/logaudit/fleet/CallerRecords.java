package logaudit.fleet;

import logaudit.audit.kit.Regrouping;
import logaudit.dedup.Line;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;

/**
 * Regroups browsers' requests by caller, for a check that must know who showed a sign of a person.
 * Unlike the census it takes any address, since a rule would also meet the people behind a proxy.
 */
public final class CallerRecords {
  private static final int OTHER = 0;
  private static final int ASSET = 1;
  private static final int PAGE = 2;
  private static final int CAMPAIGN_PAGE = 3;

  private final int slot;
  private final CampaignTags campaignTags = new CampaignTags();
  private final Trail trail = new Trail();

  public CallerRecords(Context context) {
    slot = context.needs().slotOf(Signs.class);
  }

  /**
   * Starts the request's record. The check adds up to {@code moreBytes} of its own, and ends it.
   */
  public RecordWriter begin(Judged judged, int moreBytes, Regrouping out) {
    Line line = judged.request.line;
    RecordWriter record =
        out.begin(
            Signs.callerOf(line),
            0,
            judged.request.time,
            judged.request.position,
            3 * Long.BYTES + moreBytes);
    if (judged.isPage()) {
      record.putInt(campaignTags.areIn(judged.target()) ? CAMPAIGN_PAGE : PAGE);
      record.putLong(line.url);
      record.putLong(line.digests[slot]);
    } else {
      record.putInt(Signs.loadedAsset(line, slot) ? ASSET : OTHER);
    }
    return record;
  }

  /** Reads what {@link #begin} wrote, and leaves the cursor at the check's own part. */
  public void read(Cursor record) {
    int kind = record.readInt();
    if (kind == ASSET) {
      trail.addAsset();
    } else if (kind != OTHER) {
      trail.addPage(record.readLong(), record.readLong(), kind == CAMPAIGN_PAGE);
    }
  }

  /** Ends the caller whose records were read, and returns whether it showed a sign. */
  public boolean endCaller() {
    boolean sign = trail.showsSign();
    trail.clear();
    return sign;
  }
}
