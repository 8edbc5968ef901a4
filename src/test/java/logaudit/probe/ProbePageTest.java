package logaudit.probe;

import static logaudit.probe.Site.GIFTS;
import static logaudit.probe.Site.answer;
import static logaudit.probe.Site.codes;
import static logaudit.probe.Site.message;
import static logaudit.probe.Site.redirect;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.List;
import java.util.Set;
import logaudit.Run;
import logaudit.base.Finding;
import logaudit.base.FindingCode;
import logaudit.crawler.CrawlerTable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a page says of itself. */
class ProbePageTest {
  private static final String ERROR =
      "<title>Shop</title><h1>Page not found</h1><p>Try the search.";
  private static final String SHELL =
      "<title>Shop</title><div id=app></div><script src=/a.js></script>";

  @AutoClose private final Site site = new Site().page("/", "<h1>Welcome</h1>We sell presents.");

  @ParameterizedTest
  @ValueSource(
      strings = {
        ERROR,
        "<p>Sorry, we couldn’t find PATH on this server.",
        "<h1>Hups</h1><p>Sivua PATH ei löytynyt."
      })
  void errorPageForEveryUnknownUrlIsASoft404(String page) {
    site.otherwise(
        exchange ->
            answer(200, page.replace("PATH", exchange.getRequestURI().getPath())).handle(exchange));
    assertThat(codes(site.probe("/shop/old-mug"))).isEqualTo("soft-404");
    assertThat(codes(site.probe("/"))).isEmpty();
  }

  @Test
  void errorPageIsASoft404WhereUnknownUrlsGetA404() {
    assertThat(codes(site.page("/item", ERROR).probe("/item?id=9"))).isEqualTo("soft-404");
    String longer = ERROR + " More to see.".repeat(30);
    site.page("/item", longer).otherwise(answer(404, longer));
    assertThat(codes(site.probe("/item?id=9"))).isEqualTo("soft-404");
  }

  @ParameterizedTest
  @ValueSource(strings = {"How to fix a 404 Page Not Found error", "404 Not Found"})
  void articleAboutErrorsIsHealthy(String heading) {
    site.page(
        "/blog/errors",
        "<h1>"
            + heading
            + "</h1><p>A server says that a page was not found when no file matches the address. Look for a typing mistake, then redirect the old link.");
    assertThat(codes(site.probe("/blog/errors"))).isEmpty();
    assertThat(codes(site.otherwise(answer(200, ERROR)).probe("/blog/errors"))).isEmpty();
  }

  @Test
  void sameShellForEveryUrlIsHealthy() {
    assertThat(codes(site.otherwise(answer(200, SHELL)).probe("/app/orders"))).isEmpty();
    assertThat(codes(site.page("/", SHELL).probe("/"))).isEmpty();
    assertThat(codes(site.page("/", GIFTS).otherwise(answer(200, GIFTS)).probe("/any"))).isEmpty();
  }

  @Test
  void siteThatRedirectsUnknownUrlsHomeIsHealthy() {
    site.otherwise(redirect("/")).page("/gifts", GIFTS).on("/home", redirect("/"));
    for (String path : List.of("/", "/gifts", "/home")) {
      assertThat(codes(site.probe(path))).as(path).isEmpty();
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      its own address       | /old       | /new   |        | ''
      the address asked for | /old       | /old   |        | ''
      parameters dropped    | /new?utm=1 | /new   |        | ''
      another spelling      | /new       | /%6Eew |        | ''
      third, by tag         | /old       | /third |        | canonical-conflict
      third, by header      | /old       |        | /third | canonical-conflict
      tag against header    | /new       | /new   | /third | canonical-conflict
      """)
  void checksTheCanonical(
      String scenario, String path, String tag, String header, String expected) {
    site.on("/old", redirect("/new"))
        .page(
            "/new",
            (tag == null ? "" : "<link rel=Canonical href=" + tag + ">") + GIFTS,
            "Link: </a.css>; rel=preload"
                + (header == null ? "" : ", <" + header + ">; rel=\"canonical\""));
    assertThat(codes(site.probe(path))).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}: {1}={2}, header {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Googlebot      | ROBOTS         | NoIndex,follow | all | noindex
      Googlebot      | robots         | none    | all | noindex
      Googlebot      | googlebot      | noindex | index | noindex
      Googlebot      | googlebot-news | noindex | all | ''
      Googlebot-News | googlebot      | noindex | all | noindex
      Applebot       | googlebot      | noindex | all | ''
      Googlebot      | description    | noindex | all | ''
      Googlebot      | robots | max-image-preview: none | max-image-preview:none | ''
      Googlebot      | robots | index | max-snippet: 20, noindex | noindex
      Googlebot      | robots | index | bingbot: nofollow, noindex | ''
      bingbot        | robots | index | googlebot: nofollow, BingBot: noindex | noindex
      Googlebot      | robots | index | unavailable_after: Fri, 25 Jun 2010 15:00:00 PST | noindex
      Googlebot      | robots | index | unavailable_after: 2999-01-01T10:00:00Z | ''
      Googlebot      | robots | index | unavailable_after: 25 Jun 2999 15:00:00 PST, noindex | noindex
      """)
  void strictestRuleThatBindsWins(
      String crawler, String name, String content, String header, String expected) {
    site.page(
        "/gifts",
        "<meta name=" + name + " content='" + content + "'>" + GIFTS,
        "X-Robots-Tag: " + header);
    assertThat(codes(site.probe("/gifts", crawler))).isEqualTo(expected);
  }

  @Test
  void nameInOneHeaderDoesNotReachTheNext() {
    site.page(
        "/a.pdf",
        "%PDF",
        "Content-Type: application/pdf",
        "X-Robots-Tag: bingbot: nofollow",
        "X-Robots-Tag: noindex");
    assertThat(codes(site.probe("/a.pdf"))).isEqualTo("noindex");
  }

  @Test
  void noindexBehindADisallowIsHiddenFromCrawlersThatObey() {
    site.robots("User-agent: *", "Disallow: /gifts").page("/gifts", GIFTS, "X-Robots-Tag: noindex");
    assertThat(codes(site.probe("/gifts"))).isEqualTo("noindex-hidden robots-blocked");
    assertThat(codes(site.probe("/gifts", "Google-Safety"))).isEqualTo("noindex robots-blocked");
  }

  @Test
  void listsJsonLdTypesAndBlocksThatDoNotParse() {
    String block = "<script type=application/ld+json>%s</script>";
    String good =
        "{'@context': {'a': {'@type': '@id'}}, '@graph': [{'@type': ['Product', 'Gift'], 'offers': {'@type': 'Offer'}}]}"
            .replace('\'', '"');
    site.page(
        "/gifts",
        block.formatted(good) + block.formatted("{\"a\": 1,}") + block.formatted("{} {}") + GIFTS);
    JsonNode report = site.probe("/gifts");
    assertThat(report.at("/probes/0/content/structured_data/types"))
        .map(JsonNode::asText)
        .containsExactly("Product", "Gift", "Offer");
    assertThat(codes(report)).isEqualTo("structured-data-invalid");
    assertThat(message(report)).contains("block 2", "block 3").doesNotContain("block 1");
  }

  @Test
  void pageCannotWriteToTheTerminal() {
    site.page("/gifts", "<meta name=robots content='\u001b[2J'>" + GIFTS);
    assertThat(Run.logaudit("probe", site.url("/gifts"), "--as", "GPTBot").out())
        .contains("\\x1b[2j")
        .doesNotContain("\u001b");
  }

  @Test
  void aCrawlerSeesNothingPastItsPageLimit() {
    site.page("/long", GIFTS + " ".repeat(3000) + "<meta name=robots content=noindex>");
    ProbingCrawler whole = ProbingCrawler.of("GPTBot", CrawlerTable.load(null));
    ProbingCrawler brief =
        new ProbingCrawler("GPTBot", whole.row(), "GPTBot", Set.of("robots"), 2000, List.of());
    List<Probe> probes =
        ProbeRun.of(List.of(URI.create(site.url("/long"))), List.of(whole, brief), null).probes();
    assertThat(probes.get(0).findings()).map(Finding::code).containsExactly(FindingCode.NOINDEX);
    assertThat(probes.get(1).findings()).isEmpty();
    assertThat(probes.get(1).notes()).singleElement().asString().contains("only the first 2.0 kB");
  }
}
