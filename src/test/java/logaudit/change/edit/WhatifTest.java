package logaudit.change.edit;

import static logaudit.change.Shop.GOOGLEBOT;
import static logaudit.change.Shop.GOOGLE_OTHER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import logaudit.Run;
import logaudit.change.Shop;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhatifTest {
  private static final String NOW = "User-agent: *\nDisallow: /cart\n";

  private Shop shop;
  private Path log;
  private Path robots;

  @BeforeEach
  void open(@TempDir Path folder) {
    shop = new Shop(folder);
    shop.get(0, GOOGLE_OTHER, "/cart/1").get(9, GOOGLE_OTHER, "/cart/2");
    shop.get(20, GOOGLE_OTHER, "/guide").get(30, GOOGLEBOT, "/guide");
    log = shop.get(40, GOOGLEBOT, "/robots.txt").get(50, Shop.PERSON, "/guide").log("access.log");
    robots = shop.file("robots.txt", NOW);
  }

  private JsonNode whatif(String proposed) {
    Path file = shop.file("new.txt", proposed);
    return Run.logaudit("whatif", log, "--robots", robots, "--proposed", file, "--format", "json")
        .json();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          another crawler's group | User-agent: Googlebot-Image;Disallow: /        | 0 | 0 | changes-nothing
          a rule that misses      | Disallow: /none                                | 0 | 0 | changes-nothing
          a complete group        | User-agent: GoogleOther;Disallow: /cart        | 0 | 0 | now-named
          a group that drops *    | User-agent: GoogleOther;Disallow: /guide       | 1 | 2 | gains-access
          a rule for everyone     | Disallow: /guide                               | 1 | 0 | blocks-search-crawler
          an absent search engine | User-agent: bingbot;Disallow: /                | 0 | 0 | blocks-search-crawler
          a new typing mistake    | Disalow: /none                                 | 0 | 0 | misspelt-field
          """,
      quoteCharacter = '"')
  void countsAndExplainsAnEdit(
      String scenario, String added, long blocked, long allowed, String code) {
    JsonNode report = whatif(NOW + added.replace(';', '\n'));
    JsonNode entry = Shop.crawler(report, "GoogleOther");
    assertThat(entry.get("newly_blocked").asLong()).isEqualTo(blocked);
    assertThat(entry.get("newly_allowed").asLong()).isEqualTo(allowed);
    assertThat(report.get("findings").findValuesAsText("code")).contains(code);
  }

  @Test
  void robotsTxtItselfIsNeverBlocked() {
    JsonNode entry = Shop.crawler(whatif("User-agent: *\nDisallow: /\n"), "Googlebot");
    assertThat(entry.get("newly_blocked").asLong()).isOne();
    assertThat(entry.at("/blocked_examples/0/url").asText()).isEqualTo("/guide");
  }

  @Test
  void theNewestVersionIsTheStartingPointAndAccusesNobodyOfOlderRequests() {
    Path empty = shop.file("empty.txt", "User-agent: *\nDisallow:\n");
    String dated = robots + "@2026-09-01T00:00Z";
    Run run =
        Run.logaudit(
            "whatif",
            log,
            "--robots",
            empty,
            "--robots",
            dated,
            "--proposed",
            empty,
            "--format",
            "csv");
    assertThat(run.out()).contains("GoogleOther,*,*,3,0,0,0,2");
  }

  @Test
  void withSeveralHostsTheSiteMustBeChosenAndOnlyItsRequestsCount() {
    Path blog = shop.get(5, GOOGLEBOT, "/post").log("blog.log");
    List<Object> args = new ArrayList<>(List.of("whatif", "a.example=" + log, "b.example=" + blog));
    args.addAll(List.of("--robots", "a.example=" + robots, "--robots", "b.example=" + robots));
    args.addAll(List.of("--proposed", shop.file("new.txt", "User-agent: *\nDisallow: /\n")));
    assertThat(Run.logaudit(args.toArray()).err()).contains("Choose one with --site");
    args.addAll(List.of("--site", "b.example"));
    assertThat(Shop.flat(Run.logaudit(args.toArray()).out()))
        .contains("newly block 1 and", "5 crawler requests to other hosts");
  }
}
