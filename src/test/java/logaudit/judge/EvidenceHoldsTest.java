package logaudit.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import logaudit.AuditFixture;
import logaudit.Hit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.commons.io.file.PathUtils;

/** No time range changes a verdict, and no caller changes another's or clears itself. */
class EvidenceHoldsTest extends AuditFixture {
  private static final long DAY = 86_400;
  private static final int DAYS = 100;

  /** Early enough that the built-in address lists cover all the days. */
  private static final long FIRST = -200 * DAY;

  private static final String GOOGLE = "66.249.66.1";
  private static final String STRANGER = "5.9.0.77";
  private static final List<String> AGENTS =
      List.of(Hit.GOOGLEBOT, Hit.GPTBOT, Hit.BINGBOT, "ShelfBot/1.0", "curl/8.5.0");
  private static final List<Integer> STATUSES =
      List.of(200, 200, 200, 301, 400, 403, 404, 404, 416, 503);
  private static final List<Integer> SIZES = List.of(Hit.ROBOTS.length(), 12, 50);

  @BeforeTry
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("evidence");
  }

  @AfterTry
  void removeFolder() throws IOException {
    PathUtils.deleteDirectory(folder);
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /**
   * Bursts at odd times, so that fetches, probes and forbidden requests meet and miss each other.
   */
  private static List<Hit> traffic(Random random, int bursts, List<String> agents, String address) {
    List<Hit> hits = new ArrayList<>();
    for (int burst = 0; burst < bursts; burst++) {
      long second = FIRST + random.nextInt(DAYS) * DAY + any(List.of(0, 86_200, 40_000), random);
      for (int step = random.nextInt(4); step >= 0; step--) {
        second += 70 + random.nextInt(100);
        Hit hit =
            switch (random.nextInt(7)) {
              case 0 -> Hit.at(second, "/.env").status(404);
              case 1, 2, 3 ->
                  Hit.at(second, "/robots.txt")
                      .status(any(STATUSES, random))
                      .size(any(SIZES, random));
              default -> Hit.at(second, "/cart/" + address + "/" + hits.size());
            };
        hits.add(hit.by(any(agents, random)).from(address));
      }
    }
    return hits;
  }

  private Map<String, String> verdicts(List<Hit> hits, Object... options) {
    List<Object> args =
        new ArrayList<>(List.of("requests", log("access.log", hits), "--format", "json"));
    args.addAll(List.of(options));
    Map<String, String> byUrl = new HashMap<>();
    for (JsonNode row : run(args.toArray()).jsonLines()) {
      if (row.get("url").asText().startsWith("/cart/")) {
        byUrl.put(
            row.get("url").asText(),
            row.get("role") + " " + row.get("verdict") + " " + row.get("reason"));
      }
    }
    return byUrl;
  }

  @Property(tries = 25, seed = "14")
  void aRangeChangesNoVerdict(@ForAll long seed) {
    Random random = new Random(seed);
    List<Hit> hits = traffic(random, 25, AGENTS, "192.0.2.1");
    hits.addAll(traffic(random, 10, List.of(Hit.GOOGLEBOT), GOOGLE));
    long since = FIRST + random.nextInt((DAYS - 10) * (int) DAY);
    hits.addAll(times(20, n -> Hit.at(since + n * DAY / 4, "/cart/" + n).by(any(AGENTS, random))));
    Map<String, String> ranged =
        verdicts(
            hits,
            "--since",
            Hit.START.plusSeconds(since),
            "--until",
            Hit.START.plusSeconds(since + 5 * DAY));
    assertThat(ranged).hasSizeGreaterThanOrEqualTo(20);
    assertThat(verdicts(hits)).containsAllEntriesOf(ranged);
  }

  @Property(tries = 25, seed = "15")
  void aStrangerChangesNobodysVerdict(@ForAll long seed) {
    Random random = new Random(seed);
    List<Hit> hits = traffic(random, 20, List.of(Hit.GOOGLEBOT), GOOGLE);
    hits.addAll(traffic(random, 20, List.of("PetalBot/1.0"), "192.0.2.1"));
    // The server really has the file: a stranger's 200 would otherwise be true evidence of that.
    hits.addAll(
        times(
            DAYS,
            day ->
                Hit.at(FIRST + day * DAY, "/robots.txt")
                    .by("curl/8.5.0")
                    .from("192.0.2.9")
                    .size(Hit.ROBOTS.length())));
    hits.removeIf(hit -> hit.toString().matches(".*robots.txt.*\" 404 .*"));
    Map<String, String> alone = verdicts(hits);
    hits.addAll(traffic(random, 60, AGENTS, STRANGER));
    assertThat(alone).isNotEmpty();
    assertThat(verdicts(hits)).containsAllEntriesOf(alone);
  }

  @Property(tries = 15, seed = "16")
  void aCrawlerThatReadTheFileCannotClearItself(@ForAll long seed) {
    Random random = new Random(seed);
    List<Hit> hits =
        new ArrayList<>(List.of(Hit.at(FIRST, "/robots.txt").size(Hit.ROBOTS.length())));
    for (int step = 1; step <= 30; step++) {
      long second = FIRST + 600L * step;
      hits.add(
          Hit.at(second, (random.nextBoolean() ? "" : "http://made-up.example") + "/cart/" + step));
      hits.add(
          switch (random.nextInt(3)) {
            case 0 ->
                Hit.at(second - 90, "/robots.txt").status(any(List.of(400, 406, 416, 431), random));
            case 1 -> Hit.at(second - 90, "/robots.txt").size(step > 15 ? 50 : Hit.ROBOTS.length());
            default -> Hit.at(second - 90, "/.env").status(404);
          });
    }
    hits.forEach(hit -> hit.by(Hit.GOOGLEBOT).from(GOOGLE));
    assertThat(verdicts(hits).values())
        .hasSize(30)
        .allMatch(verdict -> verdict.contains("violation"));
  }
}
