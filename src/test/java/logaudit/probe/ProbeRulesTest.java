package logaudit.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import logaudit.base.web.Web;
import logaudit.base.web.WebResponse;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The probe's rules as functions. Nothing here makes a connection. */
class ProbeRulesTest {
  private static Web after(boolean privateSite) {
    URI url = URI.create("https://shop.example/");
    return new Web("TestBot", 1)
        .after(List.of(new WebResponse(url, 200, Map.of(), new byte[0], false, privateSite)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "0.0.0.0",
        "10.1.2.3",
        "192.168.0.1",
        "169.254.1.1",
        "::1",
        "fd00::1",
        "::ffff:127.0.0.1"
      })
  void onlyAPrivateSiteMayPointTheBrowserAtAPrivateAddress(String host) throws IOException {
    try (BrowserProxy forPublicSite = new BrowserProxy(after(false).as("Other").keeping(2));
        BrowserProxy forPrivateSite = new BrowserProxy(after(true))) {
      assertThat(forPublicSite.route(host, 80, null)).isEmpty();
      assertThat(forPublicSite.route("203.0.113.7", 80, null)).hasSize(1);
      assertThat(forPublicSite.refused()).containsExactly(host);
      assertThat(forPrivateSite.route(host, 80, null)).hasSize(1);
    }
  }

  @Test
  void onePrivateAddressAmongPublicOnesRefusesTheHost() throws IOException {
    InetAddress outside = InetAddress.getByName("203.0.113.7");
    assertThat(after(false).permits(outside)).isTrue();
    assertThat(after(false).permits(outside, InetAddress.getLoopbackAddress())).isFalse();
  }

  @Property(tries = 200, seed = "1")
  void noindexWinsWhereverItStands(@ForAll long order) {
    List<String> rules =
        new ArrayList<>(
            List.of(
                "index",
                "all",
                "NOINDEX",
                "max-snippet: 5",
                "unavailable_after: Mon, 1 Jan 2999 10:00:00 GMT"));
    Collections.shuffle(rules, new Random(order));
    assertThat(indexes(rules)).isFalse();
    rules.remove("NOINDEX");
    assertThat(indexes(rules)).isTrue();
  }

  private static boolean indexes(List<String> rules) {
    return IndexingRules.read(List.of(String.join(", ", rules)), Jsoup.parse(""), Set.of("robots"))
        .index();
  }

  @Property(tries = 200, seed = "1")
  void wrappingWordsInTagsIsNoRenderGap(@ForAll long choice) {
    Random random = new Random(choice);
    StringBuilder wrapped = new StringBuilder();
    String sentence = "Mugs, scarves and candles, wrapped by hand in 2 days.";
    for (String word : sentence.split(" ")) {
      wrapped.append(random.nextBoolean() ? "<b>" + word + "</b> " : word + " ");
    }
    assertThat(
            RenderGap.between(Jsoup.parse(sentence), Jsoup.parse(wrapped + "<p>candles and mugs"))
                .texts())
        .containsExactly("candles and mugs");
  }
}
