package logaudit.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SorterTest {
  @Property(tries = 60, seed = "1")
  void givesRecordsInOrderWithTheirPayloads(
      @ForAll long seed,
      @ForAll @IntRange(max = 3_000) int count,
      @ForAll @IntRange(min = 100, max = 200_000) int sortBytes) {
    Random random = new Random(seed);
    List<RecordBlock> blocks = new ArrayList<>();
    RecordWriter out =
        new RecordWriter(
            (partition, bytes, length) -> blocks.add(RecordBlock.of(Arrays.copyOf(bytes, length))),
            512);
    List<long[]> expected = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      long[] words = {
        random.nextInt(3), random.nextLong() >> random.nextInt(64), random.nextInt(5) - 2, number
      };
      byte[] payload = "x".repeat(number % 700).getBytes(UTF_8);
      out.begin(words[0], words[1], words[2], words[3], Integer.BYTES + payload.length);
      out.putText(payload);
      out.end();
      expected.add(words);
    }
    out.flush();
    expected.sort(Arrays::compare);

    List<long[]> sorted = new ArrayList<>();
    try (TempFolder temp = new TempFolder(TempFolder.defaultParent())) {
      new Sorter(new Budget(1, 0, sortBytes, 512, 1), temp)
          .sort(
              blocks.iterator(),
              null,
              records -> {
                for (Cursor record = new Cursor(); records.next(record); ) {
                  assertThat(record.readText()).hasSize((int) record.position() % 700);
                  sorted.add(
                      new long[] {record.key(), record.subkey(), record.time(), record.position()});
                }
              });
    }
    assertThat(sorted).containsExactlyElementsOf(expected);
  }
}
