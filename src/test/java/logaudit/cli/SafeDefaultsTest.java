package logaudit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import logaudit.AuditFixture;
import logaudit.Hit;
import logaudit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing is lost, leaked or passed in silence under default settings. */
class SafeDefaultsTest extends AuditFixture {
  private static final String OWN_FORMAT =
      "$time_iso8601|$remote_addr|$request|$status|$http_user_agent";

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "html"})
  void secretsAreShownOnlyOnRequest(String format) {
    Path log =
        log(
            "access.log",
            times(30, n -> Hit.at(n, "/cart?api_key=Hush" + n + "&colour=red").status(500)));
    assertThat(run(log, "--full", "--format", format).out())
        .contains("colour")
        .doesNotContain("Hush");
    assertThat(run(log, "--show-secrets", "--format", format).out()).contains("Hush");
    assertThat(run("requests", log).out()).contains("Hush");
    assertThat(crawler(audit(log), "GPTBot").get("urls").asInt()).isEqualTo(30);
  }

  @Test
  void theOutputNeverReplacesAnInput() throws IOException {
    Path real = log(Hit.at(0, "/cart"));
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("logs")).resolve("a.log"), real);
    Path own =
        file(
            "own/a.log", "2026-03-02T10:00:00+00:00|192.0.2.1|GET /cart HTTP/1.1|200|GPTBot/1.0\n");
    Path sitemap = file("sitemap.txt", "https://shop.example/a\n");
    Path table = file("rules/crawlers.csv", "name\nShelfBot\n");
    for (Run run :
        List.of(
            run(link.getParent(), "-o", link),
            run(link.getParent(), "-o", real),
            run(own.getParent(), "--log-format", OWN_FORMAT, "-o", own),
            run(real, "--sitemap", sitemap, "-o", sitemap),
            run(real, "--rules", table.getParent(), "-o", table))) {
      assertThat(run.err()).contains("would overwrite an input");
    }
    assertThat(real).content().contains("GET /cart");
  }

  @Test
  void anEarlierReportAmongTheLogsMayBeReplaced() {
    Path logs = log("logs/access.log", List.of(Hit.at(0, "/cart"))).getParent();
    for (int time = 0; time < 2; time++) {
      assertThat(run(logs, "-o", logs.resolve("report.html")).status()).isZero();
    }
  }

  @Test
  void theOptionsOfAServerAreNoRequestEvenWithoutMerging() {
    robots = "User-agent: *\nDisallow: *\n";
    JsonNode report =
        audit(log(Hit.at(0, "*").method("OPTIONS"), Hit.at(1, "/robots.txt")), "--no-dedup");
    assertThat(figures(report.get("input"), "requests", "internal")).containsExactly(1, 1);
  }

  @Test
  void muchUnreadableInputLeadsEveryResultAndPassesNoCheck() {
    Path log =
        log(
            "access.log",
            times(
                300,
                n ->
                    n % 4 == 3
                        ? Hit.at(n, "/cart").toString().substring(0, 55)
                        : Hit.at(n, "/p").toString()));
    assertThat(run(log).out()).startsWith("The figures are incomplete: 75 of 300 lines");
    assertThat(run("requests", log).err()).contains("The figures are incomplete");
    assertThat(run(log, "--fail-on", "violation").status()).isEqualTo(2);
  }

  @Test
  void rowsStandAlone() {
    Path log =
        log(Hit.at(0, "/cart").referer("https://shop.example/a"), Hit.at(1, "/b").status(503));
    JsonNode row = run("requests", log, "--status", "2xx", "--format", "json").json();
    assertThat(Stream.of("referer", "rule", "role").map(key -> row.get(key).asText()))
        .containsExactly("https://shop.example/a", "Disallow: /cart", "crawler");
    assertThat(run("requests", log, "--status", "503", "--format", "json").jsonLines()).hasSize(1);
  }
}
