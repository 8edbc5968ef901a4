package logaudit.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import logaudit.AuditFixture;
import logaudit.Hit;
import logaudit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each crawler takes, and what its operator sends back. */
class TakingsTest extends AuditFixture {
  private static List<String> top(JsonNode entry, String key) {
    return entry
        .get(key)
        .valueStream()
        .map(item -> item.get("text").asText() + " " + item.get("requests"))
        .toList();
  }

  private static JsonNode named(JsonNode list, String name) {
    return list.valueStream()
        .filter(each -> each.get("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void breaksDownEveryRequest() {
    JsonNode entry =
        crawler(
            audit(
                log(
                    Hit.at(0, "/shop/a?c=1&c=2&s=1").size(10),
                    Hit.at(99, "/shop/a?c=1&c=2&s=1").size(10),
                    Hit.at(1, "/img/a.PNG").status(404).size(1),
                    Hit.at(2, "/about?c").status(403).size(100))),
            "GPTBot");
    assertThat(figures(entry, "bytes", "pages", "served", "refused")).containsExactly(121, 2, 2, 1);
    assertThat(top(entry, "statuses")).containsExactly("200 2", "403 1", "404 1");
    assertThat(top(entry, "types")).containsExactly("page 3", "image 1");
    assertThat(top(entry, "sections")).containsExactly("/shop/ 2", "/ 1", "/img/ 1");
    assertThat(top(entry, "parameters")).containsExactly("c 3", "s 2");
    assertThat(entry.at("/top_urls/0/bytes").asInt()).isEqualTo(20);
  }

  @Test
  void topListsStayExactAmongFarMoreTextsThanFitInMemory() {
    List<Hit> hits = times(40_000, n -> Hit.at(n, "/s" + (n % 100 == 0 ? "-busy" : n) + "/" + n));
    assertThat(top(crawler(audit(log("access.log", hits)), "GPTBot"), "sections"))
        .hasSize(20)
        .startsWith("/s-busy/ 400", "/s1/ 1");
  }

  @ParameterizedTest
  @CsvSource({
    "/p, https://chatgpt.com/, OpenAI",
    "/p?utm_source=chatgpt.com, -, OpenAI",
    "/p?a=1&utm_source=ChatGPT.com, https://www.google.com/, OpenAI",
    "/p, https://www.google.co.uk/, Google",
    "/p, android-app://com.google.android.googlequicksearchbox/, Google",
    "/p, https://m.baidu.com/s, Baidu",
    "/p, https://ya.ru/, Yandex",
    "/p?gclid=1, https://www.google.com/, ",
    "/p, https://mail.google.com/, ",
    "/p, https://chatgpt.com.elsewhere.example/, ",
    "/p, https://google.example/, ",
    "/a.png, https://chatgpt.com/, ",
    "/p, https://shop.example/?utm_source=chatgpt.com, "
  })
  void countsAVisitByItsRefererOrTag(String url, String referer, String operator) {
    JsonNode operators =
        audit(log(Hit.at(0, url).by(Hit.FIREFOX).referer(referer))).get("operators");
    assertThat(
            operators
                .valueStream()
                .map(each -> each.get("name").asText() + " " + each.get("visits")))
        .containsExactlyElementsOf(operator == null ? List.of() : List.of(operator + " 1"));
  }

  @Test
  void whatTheLogLacksIsNotRecordedAndNeverZero() {
    Path log =
        file(
            "export.csv",
            "time,ip,url,status,user_agent\n2026-08-06T10:00:00Z,192.0.2.1,/p,200,GPTBot/1.2\n");
    JsonNode report = audit(log);
    assertThat(
            List.of(
                crawler(report, "GPTBot").get("bytes"),
                report.at("/operators/0/visits"),
                report.at("/operators/0/bytes")))
        .allMatch(JsonNode::isNull);
  }

  @Test
  void totalsAndChoicesGoByOperatorAndPurpose() {
    Path log =
        log(
            Hit.at(0, "/cart"),
            Hit.at(1, "/p").by("ChatGPT-User/1.0"),
            Hit.at(2, "/p").by("ClaudeBot/1.0"),
            Hit.at(9_000, "/.env").status(404));
    JsonNode report = audit(log);
    assertThat(figures(named(report.get("operators"), "OpenAI"), "requests", "violations"))
        .containsExactly(2, 1);
    assertThat(figures(named(report.get("purposes"), "ai-training"), "requests", "pages"))
        .containsExactly(2, 2);
    assertThat(
            audit(log, "--operator", "openai", "--purpose", "user-fetch")
                .get("crawlers")
                .findValuesAsText("name"))
        .containsExactly("ChatGPT-User");
    assertThat(run(log, "--operator", "OpenAl").err()).contains("Did you mean openai?");
  }

  @Test
  void robotsTxtIsOptional() {
    Path log = log(Hit.at(0, "/cart"));
    assertThat(
            figures(
                crawler(Run.logaudit(log, "--format", "json").json(), "GPTBot"),
                "requests",
                "unjudged"))
        .containsExactly(1, 1);
    assertThat(Run.logaudit(log).out())
        .startsWith("GPTBot made 1 request")
        .contains("nothing was judged");
    assertThat(Run.logaudit(log, "--fail-on", "violation").status()).isEqualTo(2);
    assertThat(Run.logaudit("fix", log).err()).contains("--robots SRC is missing");
  }

  @Test
  void holdsTheLogAgainstTheSitemap() {
    Path sitemap =
        file(
            "sitemap.txt",
            "https://shop.example/a\nhttps://shop.example/caf%C3%A9\nhttps://shop.example/never\nhttps://shop.example/a\n");
    Path log =
        log(
            Hit.at(0, "/a"),
            Hit.at(1, "/caf%c3%a9"),
            Hit.at(2, "/caf%C3%A9"),
            Hit.at(3, "/old"),
            Hit.at(4, "/gone").status(404),
            Hit.at(5, "/a.css"));
    JsonNode found = crawler(audit(log, "--sitemap", sitemap), "GPTBot").get("sitemap");
    assertThat(figures(found, "listed", "crawled", "unlisted")).containsExactly(3, 2, 1);
    assertThat(found.get("never_fetched").valueStream().map(JsonNode::asText))
        .containsExactly("/never");
    assertThat(found.at("/top_unlisted/0/text").asText()).isEqualTo("/old");
  }

  @Test
  void aViolatorThatIsNowRefusedIsSaidToBe() {
    Path log =
        log(
            "access.log",
            times(
                40,
                n ->
                    Hit.at(600L * n, "/cart/" + n)
                        .status(n < 20 ? 200 : 403)
                        .size(n < 20 ? 50_000 : 0)));
    assertThat(run(log).out())
        .contains("still asking, now refused: served fell from 20 to 0", "1.0 MB")
        .doesNotContain("logaudit block");
  }
}
