package logaudit.crawler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlKindsTest {
  private static boolean isSecret(UrlKinds kinds, String url) {
    byte[] padded = ("php://" + url + "sleep(").getBytes(UTF_8);
    return UrlKind.SECRET.in(
        kinds.of(padded, "php://".length(), padded.length - "sleep(".length()));
  }

  /** Most places of a query are skipped, and how many depends on the shortest sign. */
  @ParameterizedTest
  @ValueSource(strings = {"sleep(", "UNION+all+select", "zq", "z", "zqzqz"})
  void aSignIsFoundAtEveryPlaceOfAQuery(String sign, @TempDir Path rules) throws IOException {
    Files.writeString(rules.resolve("probes.csv"), "kind,match,texts\nsecret,query," + sign + "\n");
    UrlKinds kinds = new UrlKinds(rules);

    for (int before = 0; before < 9; before++) {
      for (int after = 0; after < 9; after++) {
        String start = "/p?" + "a".repeat(before);
        assertThat(isSecret(kinds, start + sign + "b".repeat(after))).isTrue();
        assertThat(
                isSecret(kinds, start + sign.substring(0, sign.length() - 1) + "b".repeat(after)))
            .isFalse();
      }
    }
  }
}
