package logaudit.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The searches that take a word at a time agree with those that take a byte. */
class BytesTest {
  private static final byte[] ALPHABET = {0, 1, '%', '&', '/', 'a', 'a', 'a', 0x7f, -128, -1};

  private static int first(byte[] bytes, int from, int to, IntPredicate wanted) {
    return IntStream.range(from, to).filter(at -> wanted.test(bytes[at])).findFirst().orElse(to);
  }

  @Property(tries = 2_000, seed = "5")
  void inAnyRangeOfAnyArray(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = new byte[random.nextInt(30)];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = random.nextBoolean() ? (byte) 'a' : ALPHABET[random.nextInt(ALPHABET.length)];
    }
    int from = random.nextInt(bytes.length + 1);
    int to = from + random.nextInt(bytes.length - from + 1);

    assertThat(Bytes.find(bytes, from, to, '\0'))
        .isEqualTo(first(bytes, from, to, value -> value == 0));
    assertThat(Bytes.findEither(bytes, from, to, '&', '/'))
        .isEqualTo(first(bytes, from, to, value -> value == '&' || value == '/'));
    assertThat(Bytes.findBelow(bytes, from, to, '&'))
        .isEqualTo(first(bytes, from, to, value -> value < '&'));
    assertThat(Bytes.unpack(Bytes.pack(bytes), 0, bytes.length)).isEqualTo(bytes);
  }
}
