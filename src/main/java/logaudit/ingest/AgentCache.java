package logaudit.ingest;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import logaudit.crawler.CrawlerTable;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** One thread's recent user agents. Its size is fixed, however many a log has. */
final class AgentCache {
  private static final int SLOTS = 1 << 14;
  private static final int WAYS = 4;
  private static final int MAX_CACHED_LENGTH = 512;

  // Nobody can forge a collision under an unknown seed, so a hit needs no look at the text.
  private final Hasher64 hasher = Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());

  private final CrawlerTable table;
  private final Map<String, Integer> indexByName = new HashMap<>();
  private final @Nullable Agent[] slots = new Agent[SLOTS];
  private final long[] keys = new long[SLOTS];
  private int evictions;

  AgentCache(CrawlerTable table) {
    this.table = table;
    table.all().forEach(crawler -> indexByName.put(crawler.name(), indexByName.size()));
  }

  Agent get(Slice text) {
    long key = hasher.hashBytesToLong(text.bytes, text.from, text.length());
    int first = (int) key & (SLOTS - WAYS);
    for (int slot = first; slot < first + WAYS; slot++) {
      Agent agent = keys[slot] == key ? slots[slot] : null;
      if (agent != null) {
        return agent;
      }
    }
    return classify(text, key, first);
  }

  private Agent classify(Slice text, long key, int first) {
    Agent agent = new Agent(text, table, indexByName);
    if (text.length() <= MAX_CACHED_LENGTH) {
      int slot = first;
      while (slot < first + WAYS && slots[slot] != null) {
        slot++;
      }
      slot = slot < first + WAYS ? slot : first + (evictions++ & (WAYS - 1));
      slots[slot] = agent;
      keys[slot] = key;
    }
    return agent;
  }
}
