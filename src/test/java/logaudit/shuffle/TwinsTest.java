package logaudit.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Records that are stored as twins come back as if they had not been. */
class TwinsTest {
  private static final long STEP = 1L << RecordWriter.TWIN_TIME_SHIFT;

  private record Written(
      int key, int tag, long subkey, long time, long position, long first, long second) {
    boolean isLike(Written other) {
      return key == other.key
          && tag == other.tag
          && subkey == other.subkey
          && (int) first == (int) other.first
          && second == other.second;
    }
  }

  private static final Comparator<Written> ORDER =
      Comparator.comparingLong(Written::subkey)
          .thenComparingLong(Written::time)
          .thenComparingLong(Written::position);

  private final List<RecordBlock> blocks = new ArrayList<>();

  @Property(tries = 150, seed = "2")
  void anyRecordsComeBackWholeAndInOrder(
      @ForAll long seed, @ForAll @IntRange(min = 200, max = 100_000) int sortBytes) {
    Random random = new Random(seed);
    List<Written> written = new ArrayList<>();
    Written last = new Written(0, 0, 0, 0, 0, 0, 0);
    for (int number = 0; number < 600; number++) {
      int differs = random.nextInt(14);
      last =
          new Written(
              differs == 0 ? random.nextInt(3) : last.key,
              differs == 1 ? random.nextInt(1 << 21) : last.tag,
              differs == 2 ? random.nextInt(3) : last.subkey,
              last.time + pick(random, 0, 0, STEP, 1_000 * STEP, 4_095 * STEP, 4_096 * STEP, 1),
              (last.position + pick(random, 0, 1 << 10, 511 << 10, 512 << 10, 1L << 40)) >> 10 << 10
                  | number,
              differs == 3
                  ? random.nextLong()
                  : random.nextLong() << 32 | (last.first & 0xffff_ffffL),
              differs == 4 ? random.nextLong() : last.second);
      written.add(last);
    }

    write(written);
    List<Written> read = read(sortBytes);

    written.sort(ORDER);
    assertThat(read.stream().collect(Collectors.groupingBy(Written::key)))
        .isEqualTo(written.stream().collect(Collectors.groupingBy(Written::key)));
  }

  private static long pick(Random random, long... distances) {
    return distances[random.nextInt(distances.length)] * (random.nextBoolean() ? 1 : -1);
  }

  @Example
  void aTwinTakesOneWordAndASieveSeesItsTime() {
    write(
        List.of(
            new Written(0, 200, 5, 3 * STEP, 10, 1, 2),
            new Written(0, 200, 5, STEP, 20, 9L << 32 | 1, 2)));
    List<Long> seen = new ArrayList<>();
    sort(1 << 20, record -> seen.addAll(List.of(record.time(), record.lastTime())), Cursor::next);

    assertThat(blocks.get(0).length()).isEqualTo(Entry.KEY_WORDS + Entry.RECORD_WORDS + 2 + 1);
    assertThat(seen).containsExactly(STEP, 3 * STEP);
  }

  private void write(List<Written> records) {
    blocks.clear();
    RecordWriter out = HeldBlocks.writerInto(blocks, 1_024);
    Written first = null;
    for (Written record : records) {
      if (first != null
          && first.isLike(record)
          && out.twin(record.time, record.position, (int) (record.first >>> 32))) {
        first = null;
        continue;
      }
      first = record;
      out.key(0, record.key);
      out.begin(record.tag, record.subkey, record.time, record.position, 2);
      out.putLong(record.first);
      out.putLong(record.second);
      out.end();
    }
    out.flush();
  }

  private List<Written> read(int sortBytes) {
    List<Written> read = new ArrayList<>();
    sort(
        sortBytes,
        any -> true,
        record -> {
          while (record.next()) {
            read.add(
                new Written(
                    record.keyFacts(),
                    record.tag(),
                    record.subkey(),
                    record.time(),
                    record.position(),
                    record.readLong(),
                    record.readLong()));
            assertThat(record.hasMore()).isFalse();
          }
        });
    return read;
  }

  private void sort(int sortBytes, Predicate<Cursor> sieve, Consumer<Cursor> reader) {
    try (TempFolder temp = new TempFolder(TempFolder.defaultParent())) {
      new Sorter(new Budget(1, 0, sortBytes, 512, 1), temp).sort(blocks.iterator(), sieve, reader);
    }
  }
}
