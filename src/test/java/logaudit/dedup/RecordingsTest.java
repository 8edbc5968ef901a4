package logaudit.dedup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import logaudit.AuditFixture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The logs of real stacks, on which the figures in docs/merging.md rest. */
class RecordingsTest extends AuditFixture {
  private static final Path RECORDINGS = Path.of("src/test/resources/recordings");

  static Stream<String> recordings() {
    return Stream.of(RECORDINGS.toFile().listFiles(File::isDirectory)).map(File::getName).sorted();
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void givesTheTrueCounts(String name) throws IOException {
    Path recording = RECORDINGS.resolve(name);
    JsonNode truth = new ObjectMapper().readTree(recording.resolve("truth.json").toFile());
    robots = Files.readString(recording.resolve("robots.txt"));
    Object[] logs = recording.toFile().listFiles((parent, file) -> file.endsWith(".gz"));
    JsonNode report = audit(logs);

    int requests = truth.get("requests").asInt();
    int tolerance = truth.get("tolerance").asInt();
    List<Integer> found = figures(report.get("input"), "requests", "requests_min", "requests_max");
    assertThat(requests).isBetween(found.get(1), found.get(2));
    assertThat(found.get(0)).isBetween(requests - tolerance, requests + tolerance);
    for (var crawler : truth.get("crawlers").properties()) {
      for (String key : List.of("requests", "violations")) {
        int expected = crawler.getValue().get(key).asInt();
        assertThat(sum(report, crawler.getKey(), key))
            .as("%s's %s", crawler.getKey(), key)
            .isBetween(expected - tolerance, expected + tolerance);
      }
    }
    assertThat(findings(report, "layers-unclear"))
        .hasSize(name.equals("round-robin-mostly") ? 1 : 0);
  }

  private static int sum(JsonNode report, String crawler, String key) {
    return report
        .get("crawlers")
        .valueStream()
        .filter(row -> row.get("name").asText().equals(crawler))
        .mapToInt(row -> row.get(key).asInt())
        .sum();
  }
}
