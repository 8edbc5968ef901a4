package logaudit.fleet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import logaudit.audit.kit.Regrouping;
import logaudit.base.Mergeable;
import logaudit.base.TopList;
import logaudit.dedup.Line;
import logaudit.ingest.CallerRules;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;

/**
 * Finds the suspect groups. Browsers' requests are regrouped three times: by caller, to see who
 * showed a sign of a person; by kind of URL; and what no URL fleet explains, by header.
 */
final class Census implements Mergeable<Census> {
  private static final long serialVersionUID = 1;
  private static final int MAX_SUSPECTS = 200;

  /** With fewer people than this, their absence from a group shows nothing. */
  private static final int MIN_PEOPLE = 10;

  /** Where this many are expected, none come once in a thousand times. */
  private static final int MIN_EXPECTED_PEOPLE = 7;

  private static final int RECENT_CALLERS = 1 << 17;

  // Subkeys.
  private static final int BY_CALLER = 0;
  private static final int BY_KIND = 1;
  private static final int BY_HEADER = 2;

  // The order within a group. A kind's verdict is known before its callers are passed on.
  private static final long NO_SIGN = 0;
  private static final long SIGN = 1;
  private static final long PASS_ON_NO_SIGN = 2;
  private static final long PASS_ON_SIGN = 3;

  /** An asset's record comes before the caller's pages, whenever it was loaded. */
  private static final long ASSET = Long.MIN_VALUE;

  private final TopList<Suspect> suspects = new TopList<>(MAX_SUSPECTS);
  private final boolean recordsReferers;
  long callers;
  long callersWithSign;
  private long surePeople;

  private final transient CallerRules rules;
  private final transient int slot;
  private final transient CampaignTags campaignTags = new CampaignTags();
  private final transient Trail trail = new Trail();
  private final transient Map<Long, Share> shares = new HashMap<>();

  /** Callers whose asset was written lately. One record of that is enough. */
  private transient long[] loaders = {};

  private final transient long[] waiting = new long[128];
  private transient int waitingCount;

  // What is known of the current URL.
  private transient long url;
  private transient long kind;
  private transient boolean campaign;

  Census(Context context) {
    recordsReferers = context.recordsReferers();
    rules = context.settings().callers();
    slot = context.needs().slotOf(Signs.class);
  }

  boolean canTell() {
    return recordsReferers && surePeople >= MIN_PEOPLE;
  }

  /** The suspects among whose callers chance would have put many more people than there are. */
  List<Suspect> beyondChance() {
    List<Suspect> all = canTell() ? suspects.items() : List.of();
    long suspected = all.stream().mapToLong(Suspect::callers).sum();
    double usualShare = (double) callersWithSign / Math.max(callersWithSign, callers - suspected);
    return all.stream()
        .filter(
            suspect ->
                usualShare * suspect.callers()
                    >= MIN_EXPECTED_PEOPLE + 2L * suspect.people().length)
        .toList();
  }

  void add(Judged judged, Regrouping out) {
    Line line = judged.request.line;
    if (line.asset) {
      if (Signs.loadedAsset(line, slot) && !line.clientUnknown) {
        addAsset(Signs.callerOf(line), out);
      }
    } else if (Signs.isPage(judged, rules)) {
      if (line.url != url) {
        url = line.url;
        kind = Signs.kindOf(judged.target());
        campaign = campaignTags.areIn(judged.target());
      }
      RecordWriter page =
          out.begin(
              Signs.callerOf(line),
              BY_CALLER,
              judged.request.time,
              judged.request.position,
              5 * Long.BYTES);
      page.putLong(kind);
      page.putLong(line.agentHash);
      page.putLong(url);
      page.putLong(line.digests[slot]);
      page.putInt(campaign ? 1 : 0);
      page.end();
    }
  }

  /** Each look at the large table waits for memory. Made in a row, they all wait at once. */
  private void addAsset(long caller, Regrouping out) {
    waiting[waitingCount++] = caller;
    if (waitingCount == waiting.length) {
      writeAssets(out);
    }
  }

  void writeAssets(Regrouping out) {
    if (loaders.length == 0 && waitingCount > 0) {
      loaders = new long[RECENT_CALLERS];
    }
    int fresh = 0;
    for (int at = 0; at < waitingCount; at++) {
      long caller = waiting[at];
      int slotOfCaller = (int) caller & (RECENT_CALLERS - 1);
      waiting[fresh] = caller;
      fresh += loaders[slotOfCaller] == caller ? 0 : 1;
      loaders[slotOfCaller] = caller;
    }
    for (int at = 0; at < fresh; at++) {
      out.begin(waiting[at], BY_CALLER, ASSET, 0, 0).end();
    }
    waitingCount = 0;
  }

  void regrouped(Regrouping.Group records, Regrouping out) {
    switch (records.subkey()) {
      case BY_CALLER -> weighCaller(records, out);
      case BY_KIND -> weighGroup(records, Fleet.Basis.URLS, out);
      default -> weighGroup(records, Fleet.Basis.HEADER, out);
    }
  }

  private void weighCaller(Regrouping.Group records, Regrouping out) {
    Cursor record = records.record();
    long caller = record.key();
    do {
      if (record.time() == ASSET) {
        trail.addAsset();
        continue;
      }
      long pageKind = record.readLong();
      long header = record.readLong();
      long page = record.readLong();
      trail.addPage(page, record.readLong(), record.readInt() != 0);
      Share share = shares.get(pageKind);
      if (share != null || shares.size() < Trail.MAX_REMEMBERED) {
        shares.put(
            pageKind,
            share != null
                ? share.and(record.time(), page)
                : new Share(pageKind, header, 1, record.time(), record.time(), new long[] {page}));
      }
    } while (records.next());
    if (!shares.isEmpty()) {
      callers++;
      surePeople += trail.isSure() ? 1 : 0;
      callersWithSign += trail.showsSign() ? 1 : 0;
      writeShares(caller, trail.showsSign(), out);
    }
    trail.clear();
    shares.clear();
  }

  private void writeShares(long caller, boolean sign, Regrouping out) {
    boolean passedOn = false;
    for (Share share : shares.values()) {
      if (!sign) {
        share.write(out.begin(share.kind(), BY_KIND, NO_SIGN, caller, Share.MAX_BYTES));
        share.write(out.begin(share.kind(), BY_KIND, PASS_ON_NO_SIGN, caller, Share.MAX_BYTES));
        continue;
      }
      out.begin(share.kind(), BY_KIND, SIGN, caller, 0).end();
      if (!passedOn) {
        // A person speaks for its header whatever it fetched, so one record of it is enough.
        RecordWriter person = out.begin(caller, BY_KIND, PASS_ON_SIGN, caller, Long.BYTES);
        person.putLong(share.header());
        person.end();
        passedOn = true;
      }
    }
  }

  private void weighGroup(Regrouping.Group records, Fleet.Basis basis, Regrouping out) {
    Cursor record = records.record();
    long key = record.key();
    boolean more = true;
    boolean explained = false;
    if (record.time() <= SIGN) {
      GroupCount count = new GroupCount(basis);
      for (; more && record.time() <= SIGN; more = records.next()) {
        if (record.time() == SIGN) {
          count.addPerson(record.position());
        } else {
          count.add(record.position(), Share.read(record));
        }
      }
      Optional<Suspect> suspect = count.suspect(key);
      suspect.ifPresent(suspects::offer);
      explained = suspect.isPresent();
    }
    for (; more; more = records.next()) {
      if (record.time() == PASS_ON_SIGN) {
        out.begin(record.readLong(), BY_HEADER, SIGN, record.position(), 0).end();
      } else if (!explained) {
        Share share = Share.read(record);
        share.write(
            out.begin(share.header(), BY_HEADER, NO_SIGN, record.position(), Share.MAX_BYTES));
      }
    }
  }

  @Override
  public void merge(Census other) {
    suspects.merge(other.suspects);
    callers += other.callers;
    callersWithSign += other.callersWithSign;
    surePeople += other.surePeople;
  }
}
