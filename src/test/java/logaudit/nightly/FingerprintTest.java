package logaudit.nightly;

import static logaudit.nightly.Server.GOOGLE;
import static logaudit.nightly.Server.at;
import static logaudit.nightly.Server.lines;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import logaudit.cli.Commands;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored days are audited again for all that bears on them, and for nothing else. */
class FingerprintTest {
  @TempDir Path root;
  private Server server;

  @BeforeEach
  void setUp() throws IOException {
    server = new Server(root);
  }

  @Test
  void somebodyHasDecidedWhatEachOptionBearsOn() {
    assertThat(Fingerprint.OPTIONS.values().stream().flatMap(Set::stream))
        .as("Fingerprint.OPTIONS")
        .doesNotHaveDuplicates()
        .containsAll(
            Commands.create("nightly").getCommandSpec().options().stream()
                .map(option -> option.longestName())
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "--debug,               false",
    "--threads 1,           false",
    "--keep 90d,            false",
    "--own 192.0.2.9,       true",
    "--operator Google,     true",
    "--purpose search,      true",
    "--show-secrets,        true",
    "--mask-addresses,      true"
  })
  void anOption(String words, boolean bears) throws IOException {
    server.write(lines(at(1, 10), 3, "/cart/", GOOGLE));
    server.night(at(5, 0));
    assertThat(server.rewrites(1, () -> server.night(at(5, 1), (Object[]) words.split(" "))))
        .isEqualTo(bears);
  }

  @Test
  void aTableCountsByItsContentAndNotByItsPlace() throws IOException {
    Files.writeString(
        server.robots, "User-agent: A\nDisallow: /cart/\n\nUser-agent: B\nAllow: /\n");
    server.write(lines(at(1, 10), 3, "/cart/", "ShopBot/1.0"));
    Path rules = Files.createDirectory(root.resolve("rules"));
    Files.writeString(rules.resolve("crawlers.csv"), "name,tokens\nShopBot,A>B\n");
    server.night(at(5, 0), "--rules", rules);
    assertThat(server.total(1, "violations")).isEqualTo(3);
    Path moved = Files.move(rules, root.resolve("moved"));
    Files.writeString(moved.resolve("notes.txt"), "Ours.\n");
    assertThat(server.rewrites(1, () -> server.night(at(5, 1), "--rules", moved))).isFalse();
    Files.writeString(moved.resolve("crawlers.csv"), "name,tokens\nShopBot,B>A\n");
    server.night(at(5, 2), "--rules", moved);
    assertThat(server.total(1, "violations")).isZero();
  }

  @Test
  void anAddressListCountsByItsContent() throws IOException {
    server.write(lines(at(1, 10), 3, "/cart/", GOOGLE));
    Path list = Files.createDirectory(root.resolve("ranges")).resolve("Googlebot.txt");
    Object[] ranges = {"--ranges", list.getParent()};
    Files.writeString(list, "66.249.66.0/24\n");
    server.night(at(5, 0), ranges);
    assertThat(server.rewrites(1, () -> server.night(at(5, 1), ranges))).isFalse();
    Files.writeString(list, "66.249.67.0/24\n");
    assertThat(server.rewrites(1, () -> server.night(at(5, 2), ranges))).isTrue();
  }
}
