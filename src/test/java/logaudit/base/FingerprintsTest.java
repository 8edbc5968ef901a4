package logaudit.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FingerprintsTest {
  private static long of(byte[] text) {
    return new KeyText().set(text).fingerprint;
  }

  @Property(tries = 200, seed = "1")
  void aFingerprintDependsOnEveryByteAndOnNothingAround(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] buffer = new byte[1 + random.nextInt(1_500)];
    random.nextBytes(buffer);
    int from = random.nextInt(buffer.length);
    int to = from + 1 + random.nextInt(buffer.length - from);
    byte[] text = Arrays.copyOfRange(buffer, from, to);
    long fingerprint = Fingerprints.of(buffer, from, to);

    assertThat(of(text)).isEqualTo(fingerprint);
    assertThat(of(Arrays.copyOf(text, text.length + 1))).isNotEqualTo(fingerprint);
    text[random.nextInt(text.length)] ^= (byte) (1 << random.nextInt(8));
    assertThat(of(text)).isNotEqualTo(fingerprint);
  }

  @Example
  void aByteCountsByItsPlaceInATextOfAnyLength() {
    Set<Long> fingerprints = new HashSet<>();
    for (int place = 0; place < 2_000; place++) {
      byte[] text = new byte[2_000];
      text[place] = 'a';
      fingerprints.add(of(text));
    }
    assertThat(fingerprints).hasSize(2_000);
  }
}
