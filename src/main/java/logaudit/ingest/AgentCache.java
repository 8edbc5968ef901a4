package logaudit.ingest;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.crawler.CrawlerTable;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/**
 * The recent user agents, in a fixed size. Threads share it with no lock: an agent is immutable,
 * and a lost one is made again.
 */
final class AgentCache {
  private static final int SLOT_BITS = 15;
  private static final int WAYS = 4;

  /**
   * A newcomer displaces another agent once in this many tries. A frequent one soon gets in, while
   * a flood of new ones dies young, which spares the collector.
   */
  private static final int TRIES = 16;

  private final CrawlerTable table;
  private final Map<String, Integer> indexByName = new HashMap<>();
  private final @Nullable Agent[] slots = new Agent[1 << SLOT_BITS];

  final KnownHeaders known;

  AgentCache(CrawlerTable table, KnownHeaders known) {
    this.known = known;
    this.table = table;
    table.all().forEach(crawler -> indexByName.put(crawler.name(), indexByName.size()));
    if (indexByName.size() > LineRecord.MAX_CLAIM) {
      throw new UserError(
          "the crawler table has over "
              + Words.count(LineRecord.MAX_CLAIM, "row")
              + ". Shorten yours.");
    }
  }

  /** Reads the entries that will be asked for, in a row, so that the waits for memory overlap. */
  long fetch(long[] fingerprints, int from, int to) {
    long sum = 0;
    @Nullable Agent[] table = slots;
    // The slots come first, since the second loop branches on them.
    for (int at = from; at < to; at++) {
      sum += table[firstSlot(fingerprints[at])] == null ? 0 : 1;
    }
    for (int at = from; at < to; at++) {
      Agent agent = table[firstSlot(fingerprints[at])];
      sum += agent == null ? 0 : agent.fingerprint + agent.flags;
    }
    return sum;
  }

  private static int firstSlot(long fingerprint) {
    return (int) (fingerprint >>> (Long.SIZE - SLOT_BITS)) & -WAYS;
  }

  Agent get(Slice text) {
    long fingerprint = text.fingerprint();
    int first = firstSlot(fingerprint);
    for (int slot = first; slot < first + WAYS; slot++) {
      Agent agent = slots[slot];
      if (agent != null && agent.fingerprint == fingerprint) {
        return agent;
      }
    }
    return classify(text, fingerprint, first);
  }

  private Agent classify(Slice text, long fingerprint, int first) {
    int slot = first;
    while (slot < first + WAYS && slots[slot] != null) {
      slot++;
    }
    slot = slot < first + WAYS ? slot : first + ThreadLocalRandom.current().nextInt(TRIES * WAYS);
    Agent agent = new Agent(text, fingerprint, table, indexByName, known);
    if (slot < first + WAYS) {
      slots[slot] = agent;
    }

    return agent;
  }
}
