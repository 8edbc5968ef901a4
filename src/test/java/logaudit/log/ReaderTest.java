package logaudit.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logaudit.log.CombinedTest.LINE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import logaudit.base.UserError;
import logaudit.log.field.DateOrder;
import logaudit.log.line.Unreadable;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches, threads, archives and damage. */
class ReaderTest {
  private static final byte[] PUNCTUATION = "\"\\ \n\t[]{}:,/%|#-0x\0".getBytes(UTF_8);

  /** An archive of two members that meet at the split. */
  private static byte[] pack(String kind, byte[] bytes, int split) throws IOException {
    if (kind.equals("none")) {
      return bytes;
    }
    var packed = new ByteArrayOutputStream();
    for (int[] part : new int[][] {{0, split}, {split, bytes.length - split}}) {
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(kind, packed)) {
        out.write(bytes, part[0], part[1]);
      }
    }
    return packed.toByteArray();
  }

  @Provide
  Arbitrary<String> samples() throws IOException {
    return Arbitraries.of(Read.samples());
  }

  @Provide
  Arbitrary<String> compressions() {
    return Arbitraries.of("none", "gz", "zstd", "bzip2", "xz");
  }

  @Property(seed = "3", tries = 120)
  void givesTheSameForAnyBatchThreadsAndCompression(
      @ForAll("samples") String file,
      @ForAll("compressions") String kind,
      @ForAll @IntRange(min = 1, max = 2000) int size,
      @ForAll @IntRange(min = 1, max = 4) int threads)
      throws IOException {
    byte[] bytes = Read.sample(file);
    var settings = LogSettings.defaults().withBatchBytes(size);
    assertThat(Read.of(pack(kind, bytes, size), settings, threads)).isEqualTo(Read.of(bytes));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "zstd", "bzip2", "xz"})
  void keepsTheLinesBeforeACut(String kind) throws IOException {
    String twelve = Read.sampleText("formats/combined.log");
    byte[] packed = pack(kind, twelve.repeat(31).getBytes(UTF_8), 30 * twelve.length());
    byte[] cut = Arrays.copyOf(packed, packed.length - 200);
    Read read = Read.of(cut);
    assertThat(read.lines().size()).isBetween(360, 371);
    assertThat(read.summary().notes()).singleElement().asString().contains("cut short");
    assertThat(Read.of(cut, LogSettings.defaults().withBatchBytes(99), 2)).isEqualTo(read);
  }

  @Test
  void keepsEveryLineThatACutGzipHolds() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed, true)) {
      out.write(Read.sample("formats/combined.log"));
      out.flush();
      assertThat(Read.of(packed.toByteArray()).requests()).isEqualTo(FormatsTest.TWELVE);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4096, 1 << 20, 16 << 20})
  void limitsALinesLength(int batchBytes) {
    String longest = LINE.replace("Bot/1", "Bot/1" + "x".repeat((1 << 20) - LINE.length()));
    String log =
        String.join(
            "\n",
            LINE,
            longest,
            "1" + longest,
            "\0".repeat(3 << 20) + longest,
            "y".repeat(3 << 20));
    Read read = Read.of(log, LogSettings.defaults().withBatchBytes(batchBytes));
    assertThat(read.byNumber().keySet()).containsExactly(1L, 2L, 4L);
    assertThat(read.unreadable())
        .isEqualTo(Map.of(3L, Unreadable.TOO_LONG, 5L, Unreadable.TOO_LONG));
  }

  @Timeout(120)
  @ParameterizedTest(name = "{0}")
  @MethodSource("logaudit.log.Read#samples")
  void noBytesMakeAParserThrow(String file) throws IOException {
    Random random = new Random(file.hashCode());
    String format = "$remote_addr $a [$time_local] \"$request_method $uri$args $b\" $c \"$ua\"";
    var own = LogSettings.of(ZoneOffset.UTC, format, List.of(), List.of(), DateOrder.AUTO, null);
    byte[] sample = Read.sample(file);
    int rounds = Integer.getInteger("mutations", 60);
    int opened = 0;
    for (int round = 0; round < rounds; round++) {
      String kind = round % 20 < 4 ? List.of("gz", "zstd", "bzip2", "xz").get(round % 20) : "none";
      byte[] bytes = mutate(pack(kind, sample, 1000), random);
      try {
        Read read = Read.of(bytes, round % 7 == 0 ? own : LogSettings.defaults(), 1);
        assertThat(read.byNumber().keySet()).allMatch(line -> line <= read.summary().lines());
        opened++;
      } catch (UserError refusal) {
        assertThat(refusal).hasMessageContaining("test.log");
      }
    }
    assertThat(opened).isGreaterThan(rounds / 4);
  }

  private static byte[] mutate(byte[] original, Random random) {
    byte[] bytes = original.clone();
    int length = bytes.length;
    for (int edits = 1 + random.nextInt(length / 100); edits > 0; edits--) {
      int at = random.nextInt(length);
      int run = Math.min(length - at - 1, random.nextInt(20));
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] = (byte) random.nextInt();
        case 1 -> bytes[at] = PUNCTUATION[random.nextInt(PUNCTUATION.length)];
        case 2 -> System.arraycopy(bytes, random.nextInt(length - run), bytes, at, run);
        default -> {
          length -= run;
          System.arraycopy(bytes, at + run, bytes, at, length - at);
        }
      }
    }
    return Arrays.copyOf(bytes, length);
  }
}
