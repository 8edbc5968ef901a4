package logaudit.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import logaudit.AuditFixture;
import logaudit.Hit;
import logaudit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which host, time, window and identity a request counts under. */
class ScopeTest extends AuditFixture {
  private static final String LIST =
      "{\"creationTime\":\"2026-08-05T00:00:00\",\"prefixes\":[{\"ipv4Prefix\":\"192.0.2.0/24\"}]}";

  private Path twoHosts() {
    return log(
        Hit.at(0, "/cart").host("big.example"),
        Hit.at(1, "/cart/2").host("BIG.example"),
        Hit.at(2, "/cart").host("small.example"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "the busiest host, '', small.example",
    "the Sitemap's host, Sitemap: https://small.example/map.xml, big.example",
    "a Sitemap elsewhere, Sitemap: https://cdn.example/map.xml, small.example"
  })
  void otherHostsAreUnjudged(String situation, String line, String unjudged) {
    robots += line;
    JsonNode report = audit(twoHosts());
    assertThat(report.get("unjudged_hosts").findValuesAsText("text")).containsExactly(unjudged);
    assertThat(crawler(report, "GPTBot").get("unjudged").asInt())
        .isEqualTo(unjudged.startsWith("big") ? 2 : 1);
  }

  @Test
  void aScannersFullUrlIsNotTakenForTheSite() {
    JsonNode report =
        audit(
            log(
                Hit.at(0, "/"),
                Hit.at(1, "/a"),
                Hit.at(2, "http://elsewhere.example/cart").status(404),
                Hit.at(3, "http://made-up.example/cart")));
    assertThat(figures(crawler(report, "GPTBot"), "violations", "unjudged"))
        .as("what was served is judged")
        .containsExactly(1, 1);
  }

  @Test
  void aRunThatJudgedNothingDoesNotPass() {
    assertThat(run(twoHosts(), "--site", "other.example", "--fail-on", "violation").status())
        .isEqualTo(2);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"a forged header, 5, impostor", "an unnamed proxy, 0, claimed"})
  void aForwardedAddressShieldsOnlyAProxy(String situation, int directLines, String identity) {
    Path ranges = file("ranges/GPTBot.json", LIST).getParent();
    List<Hit> hits = times(directLines, n -> Hit.at(n, "/").by(Hit.FIREFOX).forwardedFor("-"));
    hits.add(Hit.at(0, "/cart").from("203.0.113.9").forwardedFor("192.0.2.1"));
    assertThat(
            crawler(audit(log("access.log", hits), "--ranges", ranges), "GPTBot")
                .get("identity")
                .asText())
        .isEqualTo(identity);
  }

  @Test
  void eachHostHasItsOwnFile() {
    Path open = file("open.txt", "User-agent: *\nDisallow:\n");
    assertThat(
            figures(
                crawler(audit(twoHosts(), "--robots", "big.example=" + open), "GPTBot"),
                "allowed",
                "violations"))
        .containsExactly(2, 1);
    assertThat(
            figures(
                crawler(audit(twoHosts(), "--site", "small.example"), "GPTBot"),
                "unjudged",
                "violations"))
        .containsExactly(2, 1);
  }

  @Test
  void theRangeFiltersRequestsAndNotLines() {
    Path log =
        log(
            Hit.at(59, "/cart").http("1.0"),
            "torn",
            Hit.at(61, "/cart"),
            Hit.at(70, "/a"),
            "torn too");
    assertThat(
            figures(
                audit(log, "--until", "2026-08-06T10:01").get("input"),
                "requests",
                "copies",
                "unreadable"))
        .containsExactly(1, 1, 1);
    assertThat(
            figures(
                audit(log, "--since", "2026-08-06T10:01").get("input"),
                "requests",
                "copies",
                "unreadable"))
        .containsExactly(1, 0, 1);
  }

  @Test
  void aTwinThatIsReadEarlyStillDatesTheUnreadableLineAfterIt() {
    Path log = log(Hit.at(59, "/a"), Hit.at(58, "/b"), Hit.at(61, "/a"), "torn", Hit.at(57, "/c"));
    assertThat(
            figures(
                audit(log, "--since", "2026-08-06T10:01").get("input"), "requests", "unreadable"))
        .containsExactly(1, 1);
    assertThat(
            figures(
                audit(log, "--until", "2026-08-06T10:01").get("input"), "requests", "unreadable"))
        .containsExactly(3, 0);
  }

  @Test
  void daysFollowTheZoneThroughDaylightSaving() {
    long toChange = Duration.between(Hit.START, Instant.parse("2026-10-24T21:30:00Z")).toSeconds();
    Path log = log("access.log", times(27, n -> Hit.at(toChange + 3_600L * n, "/" + n)));
    JsonNode windows =
        crawler(audit(log, "--window", "1d", "--zone", "Europe/Berlin"), "GPTBot").get("windows");
    assertThat(windows.findValuesAsText("start"))
        .containsExactly("2026-10-23T22:00:00Z", "2026-10-24T22:00:00Z", "2026-10-25T23:00:00Z");
    assertThat(windows.findValuesAsText("requests")).containsExactly("1", "25", "1");
  }

  @Test
  void aStrayDateDoesNotCoarsenTheWindows() {
    List<Hit> hits = times(30, n -> Hit.at(60L * n, "/" + n));
    hits.add(Hit.at(-20L * 365 * 86_400, "/stray"));
    assertThat(audit(log("access.log", hits)).at("/period/window_seconds").asInt()).isEqualTo(60);
  }

  @Test
  void anImpostorHasItsOwnRowAndFailsNoRun() {
    Path ranges = file("ranges/GPTBot.json", LIST).getParent();
    Path log =
        log(
            Hit.at(0, "/"),
            Hit.at(0, "/cart").from("203.0.113.9"),
            Hit.at(0, "/a").from("10.1.2.3"));
    Run run = run(log, "--ranges", ranges, "--fail-on", "violation", "--format", "json");
    assertThat(run.status()).isZero();
    assertThat(run.json().get("crawlers").findValuesAsText("identity"))
        .containsExactlyInAnyOrder("impostor", "verified", "claimed");
    assertThat(run.json().get("findings")).isEmpty();
  }
}
