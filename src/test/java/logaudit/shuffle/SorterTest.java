package logaudit.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import logaudit.base.KeyText;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SorterTest {
  private record Written(long hash, String key, long subkey, long time, long position) {
    List<Object> group() {
      return List.of(hash, key);
    }
  }

  @Property(tries = 60, seed = "1")
  void givesEachKeysRecordsTogetherAndInOrder(
      @ForAll long seed,
      @ForAll @IntRange(max = 3_000) int count,
      @ForAll @IntRange(min = 100, max = 200_000) int sortBytes) {
    Random random = new Random(seed);
    List<Written> written = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      int key = random.nextInt(1 + count / 20);
      written.add(
          new Written(
              key,
              "/" + "k".repeat(key),
              random.nextLong() >> random.nextInt(64),
              random.nextInt(5) - 2,
              number));
    }

    List<List<Written>> groups = sorted(written, sortBytes);

    written.sort(
        Comparator.comparingLong(Written::subkey)
            .thenComparingLong(Written::time)
            .thenComparingLong(Written::position));
    assertThat(groups)
        .containsExactlyInAnyOrderElementsOf(
            written.stream().collect(Collectors.groupingBy(Written::group)).values());
  }

  @Example
  void aForgedHashGivesNoRecordAnothersKey() {
    List<Written> written =
        List.of(
            new Written(7, "/cart", 0, 1, 0),
            new Written(7, "/free", 0, 2, 1),
            new Written(7, "/cart", 0, 3, 2));

    assertThat(sorted(written, 1 << 20))
        .containsExactlyInAnyOrder(
            List.of(written.get(0), written.get(2)), List.of(written.get(1)));
  }

  private static List<List<Written>> sorted(List<Written> written, int sortBytes) {
    List<RecordBlock> blocks = new ArrayList<>();
    RecordWriter out = HeldBlocks.writerInto(blocks, 512);
    for (Written record : written) {
      byte[] payload = new byte[(int) record.position % 700];
      KeyText key = new KeyText().set(record.key.getBytes(UTF_8));
      if (!out.recall(key.fingerprint, key.bytes, key.from, key.to)) {
        out.addKey(record.hash, 0, key.bytes, key.from, key.to);
      }
      out.begin(
          0, record.subkey, record.time, record.position, RecordWriter.wordsOfText(payload.length));
      out.putText(payload);
      out.end();
    }
    out.flush();
    List<List<Written>> groups = new ArrayList<>();
    try (TempFolder temp = new TempFolder(TempFolder.defaultParent())) {
      new Sorter(new Budget(1, 0, sortBytes, 512, 1), temp)
          .sort(blocks.iterator(), null, record -> collect(record, groups));
    }
    return groups;
  }

  private static void collect(Cursor record, List<List<Written>> groups) {
    while (record.next()) {
      if (record.startsKey) {
        groups.add(new ArrayList<>());
      }
      assertThat(record.readBytes()).hasSize((int) record.position() % 700);
      groups
          .get(groups.size() - 1)
          .add(
              new Written(
                  record.keyHash(),
                  new String(record.keyText(), UTF_8),
                  record.subkey(),
                  record.time(),
                  record.position()));
    }
  }
}
