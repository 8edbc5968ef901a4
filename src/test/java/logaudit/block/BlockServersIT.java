package logaudit.block;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logaudit.Hit;
import logaudit.Run;
import logaudit.WebServer;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import logaudit.base.net.AddressBlock;
import logaudit.block.BlockLog.Visit;
import logaudit.block.syntax.ServerSyntax;
import logaudit.fleet.NetworksFile;
import logaudit.fleet.SimulatedSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The printed rules, in the real servers. */
class BlockServersIT {
  private static final String SHOP = "shop.example";
  private static final String BLOG = "blog.example";
  private static final String OTHER = "Mozilla/5.0 (Linux) Chrome/131.0 (compatible; GoogleOther)";
  private static final String GPT =
      "Mozilla/5.0 (compatible; GPTBot/1.4; +https://openai.com/gptbot)";
  private static final String ODD = "x \"; } $HOME {$HOME} `#' \\ * (OddBot/1.0)";
  private static final String ROBOTS =
      """
      User-agent: *
      Disallow: /cart/
      Allow: /cart/help
      Disallow: /cart/help/private
      Disallow: /tie
      Allow: /tie
      Disallow: /*?*price=
      Disallow: *.pdf$
      Disallow: /exact$
      Disallow: /café
      Disallow: /a%20b
      Disallow: /*z*z*z*z*z*z*z*z*z*z*y$
      Disallow: /q?";}${HOME}{$HOME}`'\\n(|[

      User-agent: GPTBot
      Disallow: /
      """;

  private static final List<Visit> REFUSED =
      List.of(
          new Visit(SHOP, OTHER, "/cart/1"),
          new Visit(SHOP, OTHER, "/cart/help/private/1"),
          new Visit(SHOP, OTHER, "/gifts?a=b&price=1"),
          new Visit(SHOP, OTHER, "/files/a.pdf"),
          new Visit(SHOP, OTHER, "/exact"),
          new Visit(SHOP, OTHER, "/caf%C3%A9/menu"),
          new Visit(SHOP, OTHER, "/a%20b"),
          new Visit(SHOP, OTHER, "/?" + "z".repeat(4000) + "y"),
          new Visit(SHOP, OTHER, "/q?\";}${HOME}{$HOME}`'\\n(|["),
          new Visit(SHOP, GPT, "/"),
          new Visit(SHOP, GPT, "/robots.txt.bak"),
          new Visit(SHOP, ODD, "/cart/1"),
          new Visit("www." + SHOP, OTHER, "/cart/1"),
          new Visit(SHOP, GPT.replace("GPTBot", "gptbot"), "/"),
          new Visit(BLOG, OTHER, "/drafts/1"));

  private static final List<Visit> SERVED =
      List.of(
          new Visit(SHOP, OTHER, "/"),
          new Visit(SHOP, OTHER, "/Cart/1"),
          new Visit(SHOP, OTHER, "/cart/help"),
          new Visit(SHOP, OTHER, "/cart/%68elp"),
          new Visit(SHOP, OTHER, "/tie"),
          new Visit(SHOP, OTHER, "/price=1"),
          new Visit(SHOP, OTHER, "/gifts%3Fprice=1"),
          new Visit(SHOP, OTHER, "/files/a.pdf?page=2"),
          new Visit(SHOP, OTHER, "/exactly"),
          new Visit(SHOP, OTHER, "/?y" + "z".repeat(4000)),
          new Visit(SHOP, OTHER, "/robots.txt?price=1"),
          new Visit(SHOP, OTHER, "/drafts/1"),
          new Visit(BLOG, OTHER, "/cart/1"),
          new Visit("docs.example", GPT, "/"),
          new Visit(SHOP, GPT, "/robots.txt"),
          new Visit(SHOP, "Mozilla/5.0 KindBot/1.0 (compatible; GPTBot/1.4)", "/"),
          new Visit(SHOP, "Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/131.0", "/cart/1"));

  private static final List<String> STRANGERS =
      List.of(
          "GoogleOther-Image/1.0",
          "Mozilla/5.0 (compatible; GoogleOther-Video/1.0)",
          "Mozilla/5.0 (compatible; NewBot/1.0; like GPTBot/1.4)",
          "NewBot/1.0 (compatible; GPTBot/1.4)",
          "Mozilla/5.0 (compatible; NewBot/1.0; +https://example.org/GPTBot/)");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"nginx", "apache", "caddy"})
  void refusesWhatTheReplayCountedAndNothingElse(String name) throws Exception {
    List<Visit> visits = new ArrayList<>(REFUSED);
    visits.addAll(SERVED);
    String many =
        IntStream.range(0, 4_999)
            .mapToObj(n -> "Disallow: /old/" + n)
            .collect(Collectors.joining("\n"));
    Path shop = Files.writeString(folder.resolve("shop.txt"), ROBOTS);
    Path blog =
        Files.writeString(folder.resolve("blog.txt"), "User-agent: *\nDisallow: /drafts/\n" + many);
    JsonNode block =
        Run.logaudit(
                "block",
                BlockLog.write(folder, visits),
                "--robots=" + SHOP + "=" + shop,
                "--robots=" + BLOG + "=" + blog,
                "--server=" + name,
                "--format=json")
            .json();
    assertThat(block.get("refused").asInt()).as(block.toPrettyString()).isEqualTo(REFUSED.size());

    Path rules = Files.writeString(folder.resolve("rules.conf"), block.get("config").asText());
    try (WebServer server = start(name, rules)) {
      for (Visit visit : visits) {
        assertThat(server.send("GET", visit.host(), visit.target(), visit.agent()))
            .as(visit.toString())
            .isEqualTo(REFUSED.contains(visit) ? 403 : 200);
      }
      for (String stranger : STRANGERS) {
        assertThat(server.send("GET", SHOP, "/cart/1", stranger)).as(stranger).isEqualTo(200);
      }
      String newer = OTHER.replace("131", "140");
      assertThat(server.send("HEAD", "SHOP.example:8443", "/cart/2", newer)).isEqualTo(403);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nginx", "apache", "caddy"})
  void refusesChosenCrawlersEverywhereAndImpostorsByAddress(String name) throws Exception {
    Path log =
        BlockLog.write(
            folder,
            List.of(
                new Visit(SHOP, Hit.GOOGLEBOT, "/1", "66.249.66.1"),
                new Visit(SHOP, Hit.GOOGLEBOT, "/2", "5.9.0.77")));
    String server = "--server=" + name;
    List<String> config = new ArrayList<>();
    config.add(Run.logaudit("block", log, server, "--everywhere", "--purpose=ai-training").out());
    String impostors =
        Run.logaudit("block", log, server, "--impostors", BlockLog.freshRanges(folder)).out();
    assertThat(impostors).contains("refused 1 of 2");
    // The test can only call from 127.0.0.1, so these lists are drawn around that address.
    ServerSyntax syntax = ServerSyntax.of(BlockPlan.Server.valueOf(name.toUpperCase(Locale.ROOT)));
    config.addAll(
        syntax.lines(BlockLog.against("RealBot", blocks("10.0.0.0/8", "127.0.0.0/27", "::1/128"))));
    config.addAll(
        syntax.lines(
            BlockLog.against("FakeBot", blocks("127.0.0.2/31", "127.0.0.32/27", "7f00:1::/32"))));
    config.add(impostors);
    try (WebServer running = start(name, Files.write(folder.resolve("rules.conf"), config))) {
      assertThat(running.send("GET", SHOP, "/", GPT)).isEqualTo(403);
      assertThat(running.send("GET", SHOP, "/", "CCBot/2.0")).isEqualTo(403);
      assertThat(running.send("GET", SHOP, "/robots.txt", GPT)).isEqualTo(200);
      assertThat(running.send("GET", SHOP, "/", "RealBot/1")).isEqualTo(200);
      assertThat(running.send("GET", SHOP, "/", "FakeBot/1")).isEqualTo(403);
      assertThat(running.send("GET", SHOP, "/robots.txt", "FakeBot/1")).isEqualTo(200);
      assertThat(running.send("GET", SHOP, "/", Hit.GOOGLEBOT))
          .as("as if through a proxy")
          .isEqualTo(200);
      for (CsvRow browser : RuleFiles.builtIn("browsers.csv", "user_agent")) {
        assertThat(running.send("GET", SHOP, "/", browser.get("user_agent")))
            .as(browser.get("name"))
            .isEqualTo(200);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nginx", "apache", "caddy"})
  void refusesFleetsByWholeHeaderAndByNetwork(String name) throws Exception {
    String old = SimulatedSite.chrome(83) + " 'a; } $HOME {$HOME} `#";
    String current = SimulatedSite.CURRENT.get(0);
    SimulatedSite site = new SimulatedSite(1).people();
    site.fleet(100, 3, List.of(old), site::page).fleetIn("203.0.113.", 250, current);
    Path owners = NetworksFile.write(folder, "A\\\n}{$HOME}\nreturn 403; \\");
    String printed =
        Run.logaudit(
                "block", site.write(folder), "--fleets", "--server=" + name, "--networks", owners)
            .out();
    assertThat(printed).contains("by its whole header", "by network", "AS64500");
    // The test can only call from 127.0.0.1, so this network is drawn around that address.
    ServerSyntax syntax = ServerSyntax.of(BlockPlan.Server.valueOf(name.toUpperCase(Locale.ROOT)));
    List<String> near =
        syntax.lines(ServerRule.onNetworks("near", blocks("127.0.0.0/24", "2001:db8:1::/48")));

    try (WebServer server = start(name, Files.writeString(folder.resolve("rules.conf"), printed))) {
      assertThat(server.send("GET", SHOP, "/p/1", old)).isEqualTo(403);
      assertThat(server.send("GET", SHOP, "/robots.txt", old)).isEqualTo(200);
      assertThat(server.send("GET", SHOP, "/p/1", old + " Edg/83")).isEqualTo(200);
      assertThat(server.send("GET", SHOP, "/p/1", current)).isEqualTo(200);
    }
    folder = Files.createDirectory(folder.resolve("near"));
    try (WebServer server = start(name, Files.write(folder.resolve("rules.conf"), near))) {
      assertThat(server.send("GET", SHOP, "/p/1", current)).isEqualTo(403);
      assertThat(server.send("GET", SHOP, "/robots.txt", current)).isEqualTo(200);
      assertThat(server.send("GET", SHOP, "/p/1", "Stripe/1.0")).isEqualTo(200);
    }
  }

  @Test
  void limitsEachFastCallerAndNobodyElse() throws Exception {
    String current = SimulatedSite.CURRENT.get(0);
    Path log = new SimulatedSite(1).people().bursts(220, 100, current).write(folder);
    String printed = Run.logaudit("block", log, "--fleets", "--server=nginx").out();
    String zone =
        printed
            .lines()
            .filter(line -> line.startsWith("# limit_req_zone"))
            .findFirst()
            .orElseThrow();
    // At this rate the allowance does not grow back while the test runs.
    String http = zone.substring(2).replace("=" + RateLimit.PER_MINUTE + "r/m", "=1r/m");
    Files.writeString(folder.resolve("page"), "hello");
    // return would answer before the limit is applied.
    String site =
        "set_real_ip_from 127.0.0.1; real_ip_header X-Forwarded-For; include %s; root %s; try_files /page =404;"
            .formatted(Files.writeString(folder.resolve("rules.conf"), printed), folder);
    try (WebServer server = WebServer.nginx(folder, http, site)) {
      RateLimit model = new RateLimit();
      for (int request = 0; request < 2 * RateLimit.BURST; request++) {
        assertThat(server.forward("198.51.100.1", "/wiki/" + request, current))
            .isEqualTo(model.refuses(0) ? 503 : 200);
        assertThat(server.forward("10.0.0.1", "/wiki/1", current)).as("a proxy").isEqualTo(200);
        assertThat(server.forward("198.51.100.1", "/wiki/1", Hit.GOOGLEBOT)).isEqualTo(200);
      }
      assertThat(server.forward("198.51.100.1", "/wiki/1", current)).isEqualTo(503);
      assertThat(server.forward("198.51.100.1", "/p/1", current)).isEqualTo(200);
      assertThat(server.forward("198.51.100.2", "/wiki/1", current)).isEqualTo(200);
    }
  }

  private static List<AddressBlock> blocks(String... texts) {
    return Stream.of(texts).map(text -> AddressBlock.parse(text).orElseThrow()).toList();
  }

  private WebServer start(String name, Path rules) throws Exception {
    return switch (name) {
      case "nginx" -> WebServer.nginx(folder, "include " + rules + "; location / { return 200; }");
      case "apache" -> WebServer.apache(folder, "Include " + rules);
      default ->
          WebServer.caddy(
              folder,
              "import " + rules + "\nhandle /cart/* {\nrespond 200\n}\nhandle {\nrespond 200\n}");
    };
  }
}
