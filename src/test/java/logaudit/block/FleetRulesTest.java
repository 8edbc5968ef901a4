package logaudit.block;

import static logaudit.fleet.SimulatedSite.CURRENT;
import static logaudit.fleet.SimulatedSite.chrome;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import logaudit.Hit;
import logaudit.Run;
import logaudit.fleet.NetworksFile;
import logaudit.fleet.SimulatedSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FleetRulesTest {
  private static final String OLD = chrome(83);
  private static final String NEW = CURRENT.get(0);

  private final SimulatedSite site = new SimulatedSite(1).people();

  @TempDir Path folder;

  @Test
  void anOldHeaderIsRefusedWhole() throws IOException {
    JsonNode block = block("nginx", site.fleet(100, 3, List.of(OLD), site::page));
    assertThat(block.get("refused").asInt()).isEqualTo(300);
    assertThat(block.get("config").asText()).contains("\"^" + Wildcard.quote(OLD) + "$\"");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "in the list, 140",
    "not out yet, 190",
    "a few months old, 135",
    "last on Windows 7, 109"
  })
  void aHeaderThatPeopleMayUseIsNeverRefused(String scenario, int version) throws IOException {
    assertNoRule(site.fleet(100, 3, List.of(chrome(version)), site::page), "people still use");
  }

  @ParameterizedTest
  @ValueSource(strings = {"192.0.2.9", "172.70.0.9", "10.0.0.9"})
  void onePersonAnywhereSavesTheHeader(String address) throws IOException {
    site.fleet(200, 2, List.of(OLD), site::page).person(address, OLD, "/about");
    assertNoRule(site, "others in this log send its headers");
  }

  @Test
  void aNetworkOfItsOwnIsRefusedAndNamed() throws IOException {
    Path owners = NetworksFile.write(folder, "Host\\\nreturn 403; {$X}");
    Path log = site.fleetIn("203.0.113.", 250, NEW).write(folder);
    String config =
        Run.logaudit("block", log, "--fleets", "--server=cloudflare", "--networks", owners).out();
    assertThat(config).contains("refused 250 of", "ip.src in {203.0.113.0/24}");
    assertThat(config.lines().filter(line -> line.contains("Host") || line.contains("403")))
        .singleElement()
        .asString()
        .startsWith("# ")
        .doesNotContain("\\", "{", "$");
  }

  @Test
  void onePersonSavesTheNetwork() throws IOException {
    site.fleetIn("203.0.113.", 250, NEW).person("203.0.113.251", Hit.FIREFOX, "/p/1");
    assertNoRule(site, "serve people");
  }

  @Test
  void oneCrawlerSavesTheNetwork() throws IOException {
    site.fleetIn("203.0.113.", 250, NEW).and(Hit.at(9, "/").from("203.0.113.251").by(Hit.BINGBOT));
    assertNoRule(site, "crawlers");
  }

  @Test
  void aCrawlersPublishedNetworkIsNeverRefused() throws IOException {
    assertNoRule(site.fleetIn("66.249.66.", 250, NEW), "crawlers");
  }

  @Test
  void oneHouseholdCannotGetItsNeighboursRefused() throws IOException {
    assertNoRule(site.fleetIn("2001:db8:7::", 250, NEW), "spread thinly");
  }

  @Test
  void slowHomesOnCurrentHeadersGetNoRule() throws IOException {
    assertNoRule(site.fleet(900, 1, CURRENT, site.numbered("/wiki/%d")), "too slowly");
  }

  @Test
  void fastCallersAreLimitedWhereTheServerCan() throws IOException {
    site.bursts(220, 100, NEW).person("192.0.2.9", NEW, "/wiki/1");
    JsonNode block = block("nginx", site);
    // In its ten seconds each gets the first request, the burst, and one more.
    assertThat(block.get("refused").asInt()).isEqualTo(220 * (100 - RateLimit.BURST - 2));
    assertThat(block.get("config").asText()).contains("limit_req zone=").doesNotContain("403");
    assertThat(block("apache", site).at("/fleets/0/no_safe_rule").asText())
        .contains("only --server nginx");
  }

  @Test
  void oneFastPersonSavesTheFolderFromALimit() throws IOException {
    site.bursts(220, 100, NEW).person("192.0.2.9", NEW, "/wiki/1");
    for (int image = 0; image < 40; image++) {
      site.and(Hit.at(9, "/wiki/" + image + ".png").from("192.0.2.9").by(NEW));
    }
    assertNoRule(site, "a rate limit would refuse others too");
  }

  @Test
  void aLogWithoutAFleetSaysSo() throws IOException {
    assertThat(block("caddy", site).get("config").asText()).contains("No fleet was found");
  }

  private void assertNoRule(SimulatedSite traffic, String reason) throws IOException {
    JsonNode block = block("nginx", traffic);
    assertThat(block.at("/fleets/0/no_safe_rule").asText()).contains(reason);
    assertThat(block.get("config").asText().lines()).allMatch(line -> line.startsWith("#"));
  }

  private JsonNode block(String server, SimulatedSite traffic) throws IOException {
    return Run.logaudit(
            "block", traffic.write(folder), "--fleets", "--server", server, "--format=json")
        .json();
  }
}
