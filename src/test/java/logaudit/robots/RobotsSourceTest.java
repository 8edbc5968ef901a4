package logaudit.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import logaudit.base.UserError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RobotsSourceTest {
  private static final String RULES = "User-agent: *\nDisallow: /cart/\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      robots.txt,                                 ,             robots.txt,
      Shop.Example:443=r.txt@2026-08-06T10:00Z,   shop.example, r.txt, 2026-08-06T10:00:00Z
      https://shop.example=r.txt,                 shop.example, r.txt,
      ./a=b.txt,                                  ,             ./a=b.txt,
      https://shop.example/r?v=2,                 ,             https://shop.example/r?v=2,
      a.example=https://cdn.example/@shop/r?v=2,  a.example,    https://cdn.example/@shop/r?v=2,
      https://shop.example@2026-08-06 12:00+02:00, ,            https://shop.example, 2026-08-06T10:00:00Z
      """)
  void splitsHostLocationAndTime(String text, String host, String location, Instant time) {
    assertThat(RobotsSource.parse(text)).isEqualTo(new RobotsSource(host, location, time));
  }

  @Test
  void anExistingFileWins() throws IOException {
    String odd = Files.writeString(folder.resolve("a=robots.txt@2026-08-06"), RULES).toString();
    assertThat(RobotsSource.parse(odd).location()).isEqualTo(odd);
    assertThat(RobotsSource.parse("shop.example=" + odd).location()).isEqualTo(odd);
    assertThat(RobotsSource.parse(odd + "@2026-08-07T00:00Z").location()).isEqualTo(odd);
  }

  @ParameterizedTest
  @CsvSource({"r.txt@2026-08-06T10:00, no time zone", "r.txt@yesterday, not a time"})
  void aBadTimeIsNamed(String text, String cause) {
    assertThatThrownBy(() -> RobotsSource.parse(text)).hasMessageContaining(cause);
  }

  @Test
  void refusesWhatIsNoRobotsFile() throws IOException {
    assertRefused("<!DOCTYPE html>\n<title>Shop</title>".getBytes(UTF_8), "HTML page");
    assertRefused("<?xml version='1.0'?><urlset/>".getBytes(UTF_8), "XML");
    assertRefused(
        "192.0.2.1 - - [06/Aug/2026:10:00:00 +0000] \"GET / HTTP/1.1\" 200 1".getBytes(UTF_8),
        "access log");
    assertRefused("{\"method\":\"GET\"}\n".repeat(600_000).getBytes(UTF_8), "access log");
    assertRefused("\u001f\u008b\b".getBytes(ISO_8859_1), "compressed");
    assertRefused(RULES.getBytes(UTF_16), "UTF-16");
    assertRefused(RULES.getBytes(UTF_16BE), "UTF-16");
    assertRefused("Not found".getBytes(UTF_8), "no robots.txt line");
    assertRefused(RULES.repeat(300_000).getBytes(UTF_8), "too large");
    assertThatThrownBy(() -> load(folder.toString())).hasMessageContaining("folder");
    assertThatThrownBy(() -> load(folder + "/none")).hasMessageContaining("no such file");
  }

  private void assertRefused(byte[] content, String cause) throws IOException {
    Path file = Files.write(folder.resolve("robots.txt"), content);
    assertThatThrownBy(() -> load(file.toString()))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"''", "# GET nothing <html>", "Sitemap: https://shop.example/s.xml"})
  void aFileWithoutGroupsLoadsWithANote(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("robots.txt"), text);
    assertThat(load(file.toString()).notes())
        .singleElement()
        .asString()
        .contains("forbids nothing");
  }

  @Test
  void fetchesAUrl() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath().substring(1);
          exchange.getResponseHeaders().add("Location", "/200");
          exchange.sendResponseHeaders(path.equals("robots.txt") ? 301 : Integer.parseInt(path), 0);
          exchange.getResponseBody().write(RULES.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      String site = "http://127.0.0.1:" + server.getAddress().getPort();
      RobotsVersion live = load(site);
      assertThat(live.source()).isEqualTo(site + "/robots.txt");
      assertThat(live.urlHost()).isEqualTo("127.0.0.1");
      assertThat(live.file().bytes()).asString(UTF_8).isEqualTo(RULES);
      for (String gone : List.of("404", "410")) {
        RobotsVersion none = load(site + "/" + gone);
        assertThat(none.file().size()).isZero();
        assertThat(none.notes()).singleElement().asString().contains(gone, "no rules");
      }
      for (String failure : List.of("403", "429", "503")) {
        assertThatThrownBy(() -> load(site + "/" + failure))
            .hasMessageContaining("answered " + failure);
      }
    } finally {
      server.stop(0);
    }
  }

  @Test
  void twoVersionsCannotShareATime() throws IOException {
    String file = Files.writeString(folder.resolve("robots.txt"), RULES).toString();
    RobotsVersion dated = load(file + "@2026-08-06T10:00Z");
    assertThatThrownBy(() -> new RobotsHistory(List.of(load(file), load(file))))
        .hasMessageContaining("neither has a time");
    assertThatThrownBy(() -> new RobotsHistory(List.of(dated, load(file), dated)))
        .hasMessageContaining("both went live");
  }

  private static RobotsVersion load(String source) {
    return RobotsSource.parse(source).load();
  }
}
