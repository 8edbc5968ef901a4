package logaudit.probe;

import static logaudit.probe.Site.GIFTS;
import static logaudit.probe.Site.answer;
import static logaudit.probe.Site.codes;
import static logaudit.probe.Site.message;
import static logaudit.probe.Site.redirect;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import logaudit.Run;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** robots.txt, statuses and redirects. */
class ProbeFetchTest {
  @AutoClose private final Site site = new Site().page("/gifts", GIFTS);

  @Test
  void healthyPageHasNoFindingsAndRobotsTxtIsAskedFirst() {
    site.robots("User-agent: *", "Disallow: /cart");
    Run run = Run.logaudit("probe", site.url("/gifts"), "--as", "googlebot");
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .contains("as Googlebot: no findings", "200 as Googlebot, 200 as a browser");
    assertThat(site.requests.get(0)).startsWith("/robots.txt").contains("Googlebot/2.1");
    assertThat(site.requests.get(1)).startsWith("/gifts").contains("Googlebot/2.1");
    assertThat(site.requests.get(2)).startsWith("/gifts").doesNotContain("bot");
  }

  @ParameterizedTest
  @CsvSource({
    "200, robots-blocked",
    "401, ''",
    "403, ''",
    "404, ''",
    "429, robots-unreachable",
    "500, robots-unreachable",
    "503, robots-unreachable"
  })
  void statusOfRobotsTxtDecidesMoreThanItsText(int status, String expected) {
    site.on("/robots.txt", answer(status, "User-agent: *\nDisallow: /"));
    assertThat(codes(site.probe("/gifts"))).isEqualTo(expected);
  }

  @Test
  void robotsTxtThatLoopsIsMissingAndOneThatHangsUpIsAnOutage() {
    assertThat(codes(site.on("/robots.txt", redirect("/robots.txt")).probe("/gifts"))).isEmpty();
    site.on("/robots.txt", HttpExchange::close);
    assertThat(codes(site.probe("/gifts"))).isEqualTo("robots-unreachable");
  }

  @ParameterizedTest(name = "{0} for the crawler, {1} for a browser")
  @CsvSource({
    "403, 200, firewall-refusal",
    "429, 200, firewall-refusal",
    "403, 403, not-served",
    "429, 429, retry-later",
    "503, 503, retry-later",
    "500, 500, server-error",
    "404, 404, gone",
    "410, 410, gone",
    "200, 403, ''"
  })
  void explainsTheStatus(int crawler, int browser, String expected) {
    site.on("/gifts", byAgent(answer(crawler, GIFTS), answer(browser, GIFTS)));
    assertThat(codes(site.probe("/gifts"))).isEqualTo(expected);
  }

  @Test
  void droppedConnectionForTheCrawlerAloneIsAFirewall() {
    site.on("/gifts", byAgent(HttpExchange::close, answer(200, GIFTS)))
        .on("/old", redirect("/gifts"));
    assertThat(message(site.probe("/gifts"))).contains("not a robots.txt block", "probe's address");
    assertThat(codes(site.probe("/old"))).isEqualTo("firewall-refusal");
  }

  private static HttpHandler byAgent(HttpHandler crawler, HttpHandler browser) {
    return exchange -> (Site.agent(exchange).contains("bot") ? crawler : browser).handle(exchange);
  }

  @Test
  void saysWhenToComeBack() {
    site.on("/gifts", answer(503, "", "Retry-After: 600"));
    assertThat(message(site.probe("/gifts"))).contains("Retry-After: 600 (10 minutes)");
  }

  @ParameterizedTest
  @CsvSource({"5, '', 6", "6, redirect-chain, 7", "40, redirect-chain, 21"})
  void countsRedirects(int redirects, String expected, int hops) {
    site.page("/0", GIFTS);
    for (int step = 1; step <= redirects; step++) {
      site.on("/" + step, redirect("/" + (step - 1)));
    }
    JsonNode report = site.probe("/" + redirects);
    assertThat(codes(report)).isEqualTo(expected);
    assertThat(report.at("/probes/0/hops")).hasSize(hops);
  }

  @Test
  void reportsALoopAndATargetThatIsNotHttp() {
    site.on("/a", redirect("/b")).on("/b", redirect("/a")).on("/c", redirect("mailto:shop"));
    assertThat(codes(site.probe("/a"))).isEqualTo("redirect-loop");
    assertThat(codes(site.probe("/c"))).isEqualTo("redirect-broken");
  }

  @Test
  void readsRobotsTxtAgainOnEachNewPort() {
    try (Site other = new Site().robots("User-agent: *", "Disallow: /new").page("/new", GIFTS)) {
      JsonNode report = site.on("/old", redirect(other.url("/new"))).probe("/old");
      assertThat(codes(report)).isEqualTo("robots-blocked");
      assertThat(report.at("/findings/0/line").asInt()).isEqualTo(2);
      assertThat(message(report)).contains(other.url("/new"), "fetched it anyway");
    }
  }

  @Test
  void setsCrawlersSideBySide() {
    site.robots("User-agent: GPTBot", "Disallow: /");
    assertThat(
            Run.logaudit("probe", site.url("/gifts"), "--as", "Googlebot", "--as", "GPTBot").out())
        .containsPattern("Googlebot +- +allowed +200 +200 +index +none")
        .containsPattern("GPTBot +GPTBot +forbidden, line 2 +200 +200 +index +robots-blocked");
  }

  @Test
  void sendsAWholeUserAgentAsGivenAndLendsOneToATokenWithout() {
    site.probe("/gifts", "Mozilla/5.0 (compatible; GPTBot/9.9)");
    assertThat(site.requests).contains("/gifts Mozilla/5.0 (compatible; GPTBot/9.9)");
    assertThat(site.probe("/gifts", "Googlebot-News").at("/probes/0/user_agent").asText())
        .contains("Googlebot/2.1");
  }

  @Test
  void urlThatCannotBeFetchedFailsTheRunAndSparesTheOthers() {
    site.on("/dead", HttpExchange::close);
    Run run = Run.logaudit("probe", site.url("/dead"), site.url("/gifts"), "--as", "Googlebot");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("cannot fetch " + site.url("/dead")).hasLineCount(1);
    assertThat(run.out()).contains("/gifts as Googlebot: no findings");
  }

  @ParameterizedTest
  @CsvSource({
    "/gifts --as Googlebot, Start it with https://",
    "URL, Add --as Googlebot",
    "URL --as Bøt, printable ASCII",
    "URL --as GPTBot --format csv, no csv output",
    "URL --as GPTBot --browser no-such-browser, apt install chromium"
  })
  void refusesBadArgumentsBeforeFetching(String arguments, String expected) {
    String line = "probe " + arguments.replace("URL", site.url("/gifts"));
    Run run = Run.logaudit((Object[]) line.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(expected).hasLineCount(1);
    assertThat(site.requests).isEmpty();
  }
}
