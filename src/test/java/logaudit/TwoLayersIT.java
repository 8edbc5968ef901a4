package logaudit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** nginx in front of Apache, both with the plain combined format and no request id. */
class TwoLayersIT {
  private static final String BOT =
      "Mozilla/5.0 (compatible; GPTBot/1.4; +https://openai.com/gptbot)";
  private static final String PERSON =
      "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0";

  @TempDir Path folder;
  private final List<String> sent = new ArrayList<>();

  @Test
  void givesBackExactlyTheRequestsThatWereSent() throws Exception {
    Path front;
    Path back;
    try (WebServer apache = WebServer.apache(folder, "");
        WebServer nginx =
            WebServer.nginx(
                folder,
                "location /edge/ { return 200; } location / { proxy_pass http://127.0.0.1:%d; }"
                    .formatted(apache.port()))) {
      front = nginx.accessLog();
      back = apache.accessLog();
      for (int page = 0; page < 30; page++) {
        send(nginx, "GET", "/cart/" + page, BOT);
        send(nginx, "GET", "/gifts?page=" + page, PERSON);
      }
      for (int repeat = 0; repeat < 5; repeat++) {
        send(nginx, "GET", "/cart/again", BOT);
        send(nginx, "GET", "/", PERSON);
        send(nginx, "GET", "/edge/logo.png", PERSON);
      }
      send(nginx, "HEAD", "/cart/again", BOT);
    }
    Path robots =
        Files.writeString(folder.resolve("robots.txt"), "User-agent: *\nDisallow: /cart/\n");

    JsonNode report = Run.logaudit(front, back, "--robots", robots, "--format", "json").json();
    assertThat(report.at("/input/lines").asInt()).isEqualTo(76 + 71);
    assertThat(report.at("/input/requests").asInt()).isEqualTo(76);
    assertThat(report.at("/crawlers/0/violations").asInt()).isEqualTo(36);
    Stream<String> found =
        Run.logaudit("requests", back, front, "--robots", robots, "--all", "--format", "json")
            .jsonLines()
            .stream()
            .map(row -> row.get("method").asText() + " " + row.get("url").asText());
    assertThat(found).containsExactlyInAnyOrderElementsOf(sent);
  }

  private void send(WebServer server, String method, String target, String agent) throws Exception {
    assertThat(server.send(method, "shop.example", target, agent)).isEqualTo(200);
    sent.add(method + " " + target);
  }
}
