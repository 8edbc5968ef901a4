package logaudit.nightly;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static logaudit.nightly.Server.GOOGLE;
import static logaudit.nightly.Server.at;
import static logaudit.nightly.Server.line;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import logaudit.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The state keeps no secret, and yet gives the figures of an audit of the logs. */
class StoredSecretsTest {
  @TempDir Path root;
  private Server server;

  @BeforeEach
  void setUp() throws IOException {
    server = new Server(root);
  }

  private void assertEqualsTheAudit(Object... options) throws IOException {
    List<Object> words = new ArrayList<>(List.of(server.log, "--robots", server.robots));
    words.addAll(List.of("--since", "2026-08-01", "--until", "2026-08-02", "--format", "json"));
    words.addAll(List.of(options));
    JsonNode audit = Run.logaudit(words.toArray()).json();
    for (String figure : List.of("requests", "urls", "violations", "uncertain", "allowed")) {
      assertThat(server.day(1).at("/crawlers/0").required(figure))
          .as(figure)
          .isEqualTo(audit.at("/crawlers/0").required(figure));
    }
  }

  private String everythingKept() throws IOException {
    return server.stored() + Files.readString(server.state.resolve("state.db"), ISO_8859_1);
  }

  @Test
  void noSecretIsKeptOrShownAndUrlsStayDistinct() throws IOException {
    List<String> targets =
        List.of(
            "/cart/?token=Hush1&c=red", "/cart/?token=Hush2&c=red", "/cart/Hush@mail.example/x");
    for (int at = 0; at < 6; at++) {
      server.write(
          line(at(1, at), targets.get(at % 3), GOOGLE)
              .replace(
                  "\"-\"", "\"https://me:Hush@a.example/to/Hush@mail.example?token=Hush#Hush\""));
    }
    server.night(at(2, 0));
    assertEqualsTheAudit();
    assertThat(everythingKept()).doesNotContain("Hush");
    assertThat(server.stored().get(0).referer()).startsWith("https://a.example/to/");
    assertThat(server.page("2026-08-01.json") + server.page("2026-08-01.html"))
        .contains("/cart/?token=(hidden)&c=red")
        .doesNotContain("Hush", "eyJ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Disallow: /*?state=draft                 | /p?state=draftHush
          Disallow: /*.pdf$                        | /get?key=Hush.pdf
          Disallow: /*?*id=*                       | /p?token=Hush-id=Hush
          Disallow: /p\\nAllow: /p?code=free$      | /p?code=free
          Disallow: /p\\nAllow: /*?code=open*end$  | /p?code=openHushend
          Disallow: /*@                            | /to/Hush@mail.example
          Disallow: /to/                           | /to/Hush@mail.example.css
          """)
  void aRuleThatReachesIntoASecretGivesTheSameVerdict(String rules, String target)
      throws IOException {
    Files.writeString(server.robots, "User-agent: *\n" + rules.translateEscapes() + "\n");
    server.write(line(at(1, 9), target, GOOGLE));
    server.night(at(2, 0));
    assertEqualsTheAudit();
    assertThat(everythingKept()).doesNotContain("Hush");
  }

  @Test
  void showSecretsKeepsThemOnlyWhileItIsGiven() throws IOException {
    server.write(line(at(1, 9), "/cart/?token=Hush", GOOGLE));
    server.night(at(2, 0), "--show-secrets");
    assertThat(server.page("2026-08-01.json")).contains("token=Hush");
    Files.writeString(server.log, line(at(1, 10), "/cart/?token=Hush", GOOGLE));
    server.night(at(2, 1));
    assertThat(everythingKept() + server.page("2026-08-01.json")).doesNotContain("Hush");
    assertThat(server.total(1, "requests")).isEqualTo(2);
    assertThat(server.total(1, "urls")).isEqualTo(1);
  }

  @Test
  void eachStateHasItsOwnStandIns() throws IOException {
    Server other = new Server(root.resolve("other"));
    for (Server one : List.of(server, other)) {
      one.write(line(at(1, 9), "/cart/?token=Hush", GOOGLE));
      one.night(at(2, 0));
    }
    assertThat(server.stored().get(0).target()).isNotEqualTo(other.stored().get(0).target());
  }
}
