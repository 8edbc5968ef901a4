package logaudit.engine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import logaudit.base.Hashes;
import logaudit.crawler.CrawlerTable;
import logaudit.log.Slice;
import org.jspecify.annotations.Nullable;

/** One thread's recent user agents. Its size is fixed, however many a log has. */
final class AgentCache {
  private static final int SLOTS = 1 << 14;
  private static final int WAYS = 4;
  private static final int LONGEST_CACHED = 512;

  private final CrawlerTable table;
  private final Map<String, Integer> indexByName = new HashMap<>();
  private final @Nullable Agent[] slots = new Agent[SLOTS];
  private final long[] hashes = new long[SLOTS];
  private int evictions;

  AgentCache(CrawlerTable table) {
    this.table = table;
    table.all().forEach(crawler -> indexByName.put(crawler.name(), indexByName.size()));
  }

  Agent get(Slice text) {
    long hash = Hashes.of(text.bytes, text.from, text.to);
    int first = (int) hash & (SLOTS - WAYS);
    for (int slot = first; slot < first + WAYS; slot++) {
      Agent agent = hashes[slot] == hash ? slots[slot] : null;
      if (agent != null
          && Arrays.equals(agent.text, 0, agent.text.length, text.bytes, text.from, text.to)) {
        return agent;
      }
    }
    return classify(text, hash, first);
  }

  private Agent classify(Slice text, long hash, int first) {
    Agent agent =
        new Agent(Arrays.copyOfRange(text.bytes, text.from, text.to), hash, table, indexByName);
    if (text.length() <= LONGEST_CACHED) {
      int slot = first;
      while (slot < first + WAYS && slots[slot] != null) {
        slot++;
      }
      slot = slot < first + WAYS ? slot : first + (evictions++ & (WAYS - 1));
      slots[slot] = agent;
      hashes[slot] = hash;
    }
    return agent;
  }
}
