package logaudit.audit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import logaudit.AuditFixture;
import logaudit.Hit;
import logaudit.audit.result.Windows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A crawler's windows and pace are what a plain sort of its requests gives. */
class TimelineTest extends AuditFixture {
  /** Berlin's clocks go back a day later. */
  private static final long START = Instant.parse("2026-10-24T01:00:00Z").toEpochMilli();

  private record Fetch(int number, long time, String client, boolean forbidden, int millis) {
    @Override
    public String toString() {
      return "{\"remote_addr\":\"%s\",\"time_iso8601\":\"%s\",\"request\":\"GET %s%d HTTP/1.1\",\"status\":200,\"body_bytes_sent\":5,\"request_time\":\"%s\",\"http_referer\":\"-\",\"http_user_agent\":\"%s\"}"
          .formatted(
              client,
              Instant.ofEpochMilli(time),
              forbidden ? "/cart/" : "/p/",
              number,
              millis < 0 ? "-" : "0." + millis,
              Hit.GPTBOT);
    }
  }

  @ParameterizedTest
  @CsvSource({
    // seed, minutes in a window, zone, hours logged, percent of times with milliseconds
    "1, 1, UTC, 1, 0",
    "2, 60, Asia/Kolkata, 50, 0",
    "3, 90, Europe/Berlin, 50, 30",
    "4, 1440, Europe/Berlin, 200, 0",
    "5, 10080, America/New_York, 900, 50",
    "6, 1, UTC, 400, 100",
    "7, 1440, UTC, 1, 5"
  })
  void inAnyOrderAndAtAnyPrecision(long seed, int minutes, ZoneId zone, int hours, int fine) {
    Random random = new Random(seed);
    List<Fetch> fetches =
        times(
            6_000,
            n ->
                new Fetch(
                    n,
                    START
                        + 1000L * random.nextInt(hours * 3600 / (n % 3 == 0 ? 100 : 1))
                        + (random.nextInt(100) < fine ? random.nextInt(1000) : 0),
                    (random.nextBoolean() ? "192.0.2." : "2001:db8::") + (1 + random.nextInt(200)),
                    random.nextInt(4) == 0,
                    random.nextBoolean() ? -1 : 100 + random.nextInt(900)));

    JsonNode entry =
        crawler(audit(log("a.log", fetches), "--window", minutes + "m", "--zone", zone), "GPTBot");

    Windows windows = new Windows(Duration.ofMinutes(minutes), zone);
    assertThat(entry.get("windows"))
        .map(window -> figures(window, "requests", "addresses", "violations"))
        .containsExactlyElementsOf(
            new TreeMap<>(
                    fetches.stream().collect(groupingBy(each -> windows.around(each.time).from())))
                .values().stream().map(TimelineTest::figuresOf).toList());
    assertThat(entry.get("addresses").asInt()).isEqualTo(figuresOf(fetches).get(1));
    JsonNode pace = entry.get("pace");
    assertThat(pace.get("peak_per_second").asLong()).isEqualTo(peak(fetches, 1_000));
    assertThat(pace.get("peak_per_minute").asLong()).isEqualTo(peak(fetches, 60_000));
    assertThat(pace.get("response_seconds_total").asDouble())
        .isEqualTo(fetches.stream().mapToInt(each -> Math.max(0, each.millis)).sum() / 1000.0);
    long[] order = fetches.stream().mapToLong(Fetch::time).sorted().toArray();
    long[] gaps =
        IntStream.range(1, order.length)
            .mapToLong(at -> order[at] - order[at - 1])
            .sorted()
            .toArray();
    for (int percent : List.of(50, 90, 99, 100)) {
      assertThat(pace.get("gap_seconds").get(percent == 100 ? "max" : "p" + percent).asDouble())
          .isCloseTo(gaps[(gaps.length * percent + 99) / 100 - 1] / 1000.0, withinPercentage(1));
    }
  }

  @Test
  void onlyTheRefusalsAfterTheLastServedViolationCount() {
    // Served, refused for a while, served once more, and then refused for good.
    List<Hit> hits =
        times(
            100,
            n -> {
              boolean served = n < 40 || n == 49;
              int status = served ? 200 : n == 50 || n == 70 ? 404 : 403;
              return Hit.at(600L * n, "/cart/" + n).status(status).size(served ? 1_000 : 0);
            });
    Collections.shuffle(hits, new Random(1));

    JsonNode refused = crawler(auditOf(hits), "GPTBot").at("/violation_detail/now_refused");

    assertThat(refused.get("since").asText()).isEqualTo(Hit.START.plusSeconds(600 * 51).toString());
    assertThat(figures(refused, "served_before", "refused", "bytes_saved"))
        .containsExactly(41, 48, 49 * 41_000 / 42);
  }

  private static List<Integer> figuresOf(List<Fetch> fetches) {
    return List.of(
        fetches.size(),
        (int) fetches.stream().map(Fetch::client).distinct().count(),
        (int) fetches.stream().filter(Fetch::forbidden).count());
  }

  private static long peak(List<Fetch> fetches, long millis) {
    return Collections.max(
        fetches.stream().collect(groupingBy(each -> each.time / millis, counting())).values());
  }
}
