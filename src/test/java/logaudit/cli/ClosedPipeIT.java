package logaudit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import logaudit.AuditFixture;
import logaudit.Hit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher with real pipes and a real standard input. */
class ClosedPipeIT extends AuditFixture {
  private ProcessBuilder launcher(Object... args) {
    List<String> words =
        new ArrayList<>(
            List.of("scripts/logaudit", "--robots", file("robots.txt", robots).toString()));
    Stream.of(args).map(String::valueOf).forEach(words::add);
    return new ProcessBuilder(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void aReaderThatLeavesDoesNotChangeTheExitStatus(String format) throws Exception {
    Path log = log("access.log", times(40_000, n -> Hit.at(60L * n, "/cart/" + n)));
    Process process =
        launcher(log, "--window", "1m", "--format", format, "--fail-on", "violation").start();
    assertThat(process.getInputStream().readNBytes(10)).hasSize(10);
    process.getInputStream().close();
    assertThat(process.getErrorStream()).isEmpty();
    assertThat(process.waitFor()).isEqualTo(1);
  }

  @Test
  void theOutputNeverReplacesStandardInput() throws Exception {
    Path log = log(Hit.at(0, "/cart"));
    assertThat(launcher("-", "-o", log).redirectInput(log.toFile()).start().waitFor()).isEqualTo(2);
    assertThat(log).content().contains("GET /cart");
  }
}
