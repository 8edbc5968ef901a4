package logaudit.shuffle;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import logaudit.base.Bytes;
import logaudit.base.Hashes;
import net.openhft.chronicle.set.ChronicleSet;
import net.openhft.chronicle.set.ChronicleSetBuilder;

/**
 * Counts more distinct addresses than the heap may hold, in a Chronicle Map. The map's size is
 * fixed, so the addresses wait on disk in shards, and it is only ever given what is sure to fit.
 */
final class OffHeapCount {
  private static final int SHARDS = 256;
  private static final int ADDRESS_BYTES = 2 * Long.BYTES;

  /**
   * The most addresses put in one map. It is made for twice as many, as its segments fill unevenly.
   */
  private static final int MAP_ADDRESSES = 1 << 18;

  /** So many that only one in 32 different addresses shares its place with another. */
  private static final int PLACES = 32 * MAP_ADDRESSES;

  static {
    System.setProperty("chronicle.analytics.disable", "true");
    System.setProperty("chronicle.announcer.disable", "true");
  }

  private final SpillFile file;
  private final List<List<RecordBlock>> shards = new ArrayList<>();

  OffHeapCount(TempFolder temp) {
    file = temp.newFile();
    while (shards.size() < SHARDS) {
      shards.add(new ArrayList<>());
    }
  }

  /** Takes addresses as pairs of longs, passing over pairs of zeros. */
  void add(long[] pairs) {
    LongBuffer[] buffers = new LongBuffer[SHARDS];
    int[] counts = new int[SHARDS];
    for (int at = 0; at < pairs.length; at += 2) {
      counts[shardOf(pairs[at], pairs[at + 1])] += (pairs[at] | pairs[at + 1]) == 0 ? 0 : 1;
    }
    Arrays.setAll(buffers, shard -> LongBuffer.allocate(2 * counts[shard]));
    for (int at = 0; at < pairs.length; at += 2) {
      if ((pairs[at] | pairs[at + 1]) != 0) {
        buffers[shardOf(pairs[at], pairs[at + 1])].put(pairs, at, 2);
      }
    }
    for (int shard = 0; shard < SHARDS; shard++) {
      if (counts[shard] > 0) {
        shards.get(shard).add(file.append(buffers[shard].array(), 0, buffers[shard].capacity()));
      }
    }
  }

  private static int shardOf(long high, long low) {
    return (int) (Hashes.of(high, low) >>> 56);
  }

  /** Counts, and frees the disk. Threads take turns, so there is one map at a time. */
  long count() {
    synchronized (OffHeapCount.class) {
      try (file) {
        long count = 0;
        List<RecordBlock> blocks = new ArrayList<>();
        long addresses = 0;
        for (List<RecordBlock> shard : shards) {
          long more = shard.stream().mapToLong(RecordBlock::length).sum() / 2;
          if (addresses + more > MAP_ADDRESSES) {
            count += count(blocks, addresses);
            blocks.clear();
            addresses = 0;
          }
          blocks.addAll(shard);
          addresses += more;
        }
        return count + count(blocks, addresses);
      }
    }
  }

  /** A shard that is too large for one map is counted in rounds, a share of its hashes each. */
  private static long count(List<RecordBlock> blocks, long addresses) {
    BitSet once = new BitSet();
    BitSet again = new BitSet();
    forEach(
        blocks,
        (high, low) -> (once.get(placeOf(high, low)) ? again : once).set(placeOf(high, low)));
    // An address that is alone in its place has no equal, and need not go into the map.
    long count = (long) once.cardinality() - again.cardinality();
    long rounds = (addresses + MAP_ADDRESSES - 1) / MAP_ADDRESSES;
    for (long round = 0; round < rounds; round++) {
      long share = round;
      try (ChronicleSet<byte[]> seen =
          ChronicleSetBuilder.of(byte[].class)
              .constantKeySizeBySample(new byte[ADDRESS_BYTES])
              .entries(2 * Math.min(addresses, MAP_ADDRESSES))
              .maxBloatFactor(10)
              .create()) {
        forEach(
            blocks,
            (high, low) -> {
              if (again.get(placeOf(high, low))
                  && Math.floorMod(Hashes.of(high, low), rounds) == share) {
                seen.add(Bytes.unpack(new long[] {high, low}, 0, ADDRESS_BYTES));
              }
            });
        count += seen.longSize();
      }
    }
    return count;
  }

  private static int placeOf(long high, long low) {
    return (int) (Hashes.of(high, low) >>> Integer.SIZE) & (PLACES - 1);
  }

  private interface Visitor {
    void visit(long high, long low);
  }

  private static void forEach(List<RecordBlock> blocks, Visitor visitor) {
    for (RecordBlock block : blocks) {
      long[] pairs = new long[block.length()];
      block.copyTo(pairs, 0);
      for (int at = 0; at < pairs.length; at += 2) {
        visitor.visit(pairs[at], pairs[at + 1]);
      }
    }
  }
}
