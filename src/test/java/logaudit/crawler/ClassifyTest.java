package logaudit.crawler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassifyTest {
  private static final CrawlerTable TABLE = CrawlerTable.load(null);

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          any case       | googleother-image/9                                | KNOWN   | GoogleOther-Image
          IIS spaces     | Screaming+Frog+SEO+Spider/99                       | KNOWN   | Screaming Frog SEO Spider
          after Gecko    | Mozilla/5.0 (KHTML, like Gecko, GPTBot/9)          | KNOWN   | GPTBot
          mention        | Reader/1 (like GPTBot/1.0)                         | OTHER   | Reader
          name in URL    | Reader/1 (+https://example.com/GPTBot/1)           | OTHER   | Reader
          name in e-mail | Reader/1 (GPTBot@example.com)                      | OTHER   | Reader
          borrowed name  | ShopBot/2 (compatible; Googlebot/2.1)              | OTHER   | ShopBot
          not at start   | Relay/1 WhatsApp/2.1                               | OTHER   | Relay
          namesake       | bingbot/Homemade                                   | OTHER   | bingbot (unlisted)
          compatible     | Mozilla/5.0 (compatible; Zork/1.0)                 | OTHER   | Zork
          several words  | Acme Link Crawler 2.0                              | OTHER   | Acme Link Crawler
          driven browser | Mozilla/5.0 (X11) AppleWebKit/1 PhantomJS/9        | OTHER   | PhantomJS
          no header      | -                                                  | OTHER   | (no user agent)
          no engine      | Mozilla/5.0                                        | UNNAMED |
          phone's make   | Mozilla/5.0 (Android 9; CUBOT_Z1) Chrome/99        | PERSON  |
          in-app browser | Mozilla/5.0 (iPhone) AppleWebKit/1 [Pinterest/iOS] | PERSON  |
          text browser   | Lynx/9.9 libwww-FM/9.9                             | PERSON  |
          app prefix     | Shop/2 Mozilla/5.0 (X11) Gecko/1                   | PERSON  |
          app request    | Shop.com/2 (Android 14) okhttp/4                   | PERSON  |
          app id         | com.example.reader/3                               | PERSON  |
          job in an app  | Mozilla/5.0 (Android 9; wv) Safari/1 DocScanner/2  | PERSON  |
          job on a phone | Mozilla/5.0 (iPhone) Safari/1 DocScanner/2         | OTHER   | DocScanner
          robot in app   | ShopBot/2 CFNetwork/1                              | OTHER   | ShopBot
          URL on a phone | Zork/1 (iPhone; +https://example.com)              | OTHER   | Zork
          television     | Zork/1 (AcmeSmartTV)                               | PERSON  |
          console        | Mozilla/5.0 (PlayStation 9)                        | PERSON  |
          feature phone  | Nokia99/1 (Java; MIDP-2.0)                         | PERSON  |
          old browser    | Mozilla/3.0 (compatible; Zork/1; BeOS)             | PERSON  |
          joined version | Mozilla/5.0 (compatible;MSIE9.0)                   | PERSON  |
          cut short      | Mozilla/5.0 (Windows NT 10.0; Win64)               | UNNAMED |
          model's name   | Mozilla/5.0 (Android 7; M bot 60) Chrome/99        | PERSON  |
          bot in a word  | Mozilla/5.0 (Windows; Banca Caboto) Trident/7      | PERSON  |
          one word       | iPad                                               | UNNAMED |
          make and model | SonyC1505 Build/1                                  | PERSON  |
          apostrophe     | Mozilla/5.0 (compatible; Let's Encrypt server)     | OTHER   | Let's Encrypt
          library's user | http.rb/5 (Zork/4; +https://example.com)           | OTHER   | Zork
          a greeting     | Hello from Acme Labs, see us                       | OTHER   | Acme Labs
          shell code     | () { :; }; echo; id                                | OTHER   | (code as user agent)
          others' names  | Zork/1 (Googlebot/2.1; bingbot/2.0)                | OTHER   | Zork
          two rows       | GPTBot/1 (compatible; meta-externalagent/1)        | KNOWN   | GPTBot
          bare library   | Java/17.0.1                                        | OTHER   | Java
          """)
  void namesTheClient(String scenario, String header, Claim.Kind kind, String name) {
    Claim claim = TABLE.classify(header);
    assertThat(claim.kind()).isEqualTo(kind);
    assertThat(claim.crawler() == null ? null : claim.crawler().name()).isEqualTo(name);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a row                 | GPTBot/1.2 Chrome-Lighthouse                              | CRAWLER
          calls itself a bot    | Mozilla/5.0 (compatible; ShelfBot/1.0)                    | CRAWLER
          links to a bot's page | Zork/1.0 (+https://example.com/bots.html)                 | CRAWLER
          crawls to monitor     | PriceMonitorCrawler/2                                     | CRAWLER
          the site's own host   | WordPress/6.8; https://spider-toys.example                | TOOL
          bot inside a word     | Bottle/0.12                                               | TOOL
          app                   | Dart/3.4 (dart:io)                                        | TOOL
          library               | axios/1.7.2                                               | TOOL
          cron job              | Shop-Cron/1.0                                             | TOOL
          monitor that says bot | Mozilla/5.0+(compatible; UptimeRobot/2.0)                 | TOOL
          monitor by name       | FreshpingBot/1.0                                          | TOOL
          certificate check     | CertbotACMEClient/2.9 (certbot; Linux)                    | TOOL
          no header             | -                                                         | TOOL
          CDN                   | Amazon CloudFront                                         | SERVICE
          speed checker         | Mozilla/5.0 (X11) Chrome/99 Safari/537 Chrome-Lighthouse  | SERVICE
          a row that checks ads | Mozilla/5.0 (compatible; YaDirectFetcher/1.0)             | SERVICE
          """)
  void tellsCrawlersFromTools(String scenario, String header, Claim.Nature nature) {
    assertThat(TABLE.classify(header).kind()).isNotEqualTo(Claim.Kind.PERSON);
    assertThat(TABLE.classify(header).nature()).isEqualTo(nature);
  }

  @Test
  void anUnlistedRobotReadsItsFamilysGroup() {
    assertThat(TABLE.resolve("Mozilla/5.0 (compatible; YandexZork/1.0)").tokens())
        .containsExactly("YandexZork", "Yandex");
  }

  @Test
  void aRowTakesNothingFromItsFamily() {
    assertThat(TABLE.resolve("Baiduspider-image").traits()).isEmpty();
  }

  @Test
  void everyExampleHeaderNamesItsOwnRow() {
    assertThat(TABLE.all())
        .filteredOn(crawler -> !crawler.uaContains().isEmpty())
        .isNotEmpty()
        .allSatisfy(row -> assertThat(TABLE.classify(row.exampleAgent()).crawler()).isEqualTo(row));
  }

  @Test
  void resolvesNamesHeadersAndTokens() {
    assertThat(TABLE.resolve("google-extended").name()).isEqualTo("Google-Extended");
    assertThat(TABLE.resolve("GPTBot/1.0").name()).isEqualTo("GPTBot");
    assertThat(TABLE.resolve("My Fetcher").tokens()).containsExactly("My Fetcher");
    assertThat(TABLE.resolve("bingbot/Homemade").tokens()).containsExactly("bingbot");
  }

  @Test
  void namesBrowsersButNeverCallsABotByABrowsersName() {
    AgentNames names = new AgentNames(TABLE);
    String chrome = "Mozilla/5.0 (X11) AppleWebKit/537.36 Chrome/131.0.0.0 Safari/537.36";
    assertThat(names.browser(chrome)).isEqualTo("Chrome 131");
    assertThat(names.nameBot(chrome + " +https://example.com")).isEqualTo(AgentNames.UNNAMED_BOT);
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(
            "Googlebot",
            "bot",
            "GPTBot",
            "/",
            "1",
            " ",
            ";",
            "(",
            ")",
            "like",
            "http:",
            "@",
            ".",
            "www",
            "Mozilla",
            "compatible",
            "\u001b",
            "İ",
            "+",
            "-",
            "x",
            "Gecko",
            "check")
        .list()
        .ofMaxSize(150);
  }

  @Property(seed = "1", tries = 3000)
  void anUnlistedNameIsShortPrintableAndNoKnownName(@ForAll("pieces") List<String> pieces) {
    Claim claim = TABLE.classify(String.join("", pieces));
    if (claim.kind() == Claim.Kind.OTHER) {
      assertThat(claim.crawler().name()).matches("[ -~]{1,51}");
      assertThat(TABLE.named(claim.crawler().name())).isEmpty();
    }
  }
}
