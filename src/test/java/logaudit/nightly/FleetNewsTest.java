package logaudit.nightly;

import static logaudit.nightly.Server.GOOGLE;
import static logaudit.nightly.Server.at;
import static logaudit.nightly.Server.lines;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import logaudit.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FleetNewsTest {
  @TempDir Path root;
  private Server server;

  @BeforeEach
  void start() throws IOException {
    server = new Server(root);
  }

  private void day(int day, String more) throws IOException {
    server.write(lines(at(day, 8), 5, "/cart/", GOOGLE) + Traffic.people(at(day, 10), 240) + more);
  }

  private static String fleet(int day, int addresses, String folder) {
    return Traffic.fleet(at(day, 13), addresses, folder);
  }

  @Test
  void aDayHasTheFleetsAndVisitsOfItsAudit() throws IOException {
    day(1, fleet(1, 200, "/item/"));
    server.night(at(2, 0));
    JsonNode audit = Run.logaudit(server.log, "--robots", server.robots, "--format", "json").json();
    assertThat(audit.required("fleets")).hasSize(1);
    assertThat(audit.at("/operators/0/visits").asInt()).isEqualTo(80);
    assertThat(server.day(1).get("fleets")).isEqualTo(audit.get("fleets"));
    assertThat(server.day(1).get("operators")).isEqualTo(audit.get("operators"));
    assertThat(server.stored().toString()).doesNotContain("Hush");
  }

  @Test
  void aFleetIsToldOnceAndKeepsItsNameWhenItsBusiestGroupChanges() throws IOException {
    day(1, "");
    assertThat(server.night(at(2, 0))).doesNotContain("fleet");
    assertThat(server.page("index.html")).doesNotContain("uspected fleets");
    day(2, fleet(2, 200, "/item/"));
    String mail = server.night(at(3, 0));
    String id = server.day(2).at("/fleets/0/id").asText();
    assertThat(mail)
        .contains("New fleet: " + id + " made 200 requests from 200 addresses on 2026-08-02");
    day(3, fleet(3, 200, "/item/") + fleet(3, 300, "/tag/"));
    assertThat(server.night(at(4, 0))).doesNotContain("fleet");
    assertThat(server.day(3).at("/fleets/0/id").asText()).isNotEqualTo(id);
    assertThat(server.page("metrics.prom"))
        .contains("logaudit_fleet_requests{fleet=\"" + id + "\"} 500");
    assertThat(server.page("index.html"))
        .contains("Requests by suspected fleets", id + " made 500 requests");
    assertThat(server.night(at(4, 1), "--window", "2m")).doesNotContain("fleet");
  }

  @Test
  void aFleetOfThePastIsNoNewsUntilItComesBack() throws IOException {
    day(1, fleet(1, 200, "/item/"));
    day(4, "");
    assertThat(server.night(at(5, 0))).doesNotContain("fleet");
    assertThat(server.day(1).get("fleets")).hasSize(1);
    server.write(lines(at(1, 20), 1, "/late/", GOOGLE));
    assertThat(server.night(at(5, 1))).doesNotContain("fleet");
    day(5, fleet(5, 200, "/item/"));
    assertThat(server.night(at(6, 0))).containsOnlyOnce("New fleet");
  }
}
