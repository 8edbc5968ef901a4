package logaudit.plan;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import logaudit.base.Times;
import logaudit.crawler.UrlKind;
import logaudit.judge.Conduct;

/** The probes and served pages of an address, or of one name at it, through one day. */
final class Probing {
  /** A crawler meets a bad link now and then, while a scanner asks for little else. */
  static final int PAGES_PER_PROBE = 4;

  private static final int SLOTS = (int) (Times.DAY / Conduct.SLOT);

  private static final class Slot {
    int weight;
    int probes;
    int pages;
  }

  private final Map<Integer, Slot> slots = new HashMap<>();
  long probes;

  void add(int slot, int weight, boolean servedPage) {
    Slot counts = slots.computeIfAbsent(slot, unused -> new Slot());
    counts.weight += weight;
    counts.probes += weight > 0 ? 1 : 0;
    counts.pages += weight == 0 && servedPage ? 1 : 0;
    probes += weight > 0 ? 1 : 0;
  }

  void conclude(long client, long name, long dayStart, Conduct conduct) {
    BitSet near = new BitSet();
    slots.forEach(
        (slot, counts) -> {
          if (counts.probes > 0) {
            near.set(Math.max(0, slot - 1), Math.min(SLOTS, slot + 2));
          }
        });
    for (int slot = near.nextSetBit(0); slot >= 0; slot = near.nextSetBit(slot + 1)) {
      Slot around = around(slot);
      long time = dayStart + slot * Conduct.SLOT;
      if (around.weight >= UrlKind.SURE_PROBE) {
        conduct.add(Conduct.Fact.PROBED, client, name, time);
        if (around.pages < PAGES_PER_PROBE * around.probes) {
          conduct.add(Conduct.Fact.SCANNED, client, name, time);
        }
      }
    }
  }

  private Slot around(int middle) {
    Slot sum = new Slot();
    for (int slot = middle - 1; slot <= middle + 1; slot++) {
      Slot counts = slots.get(slot);
      if (counts != null) {
        sum.weight += counts.weight;
        sum.probes += counts.probes;
        sum.pages += counts.pages;
      }
    }
    return sum;
  }
}
