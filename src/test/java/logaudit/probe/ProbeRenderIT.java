package logaudit.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logaudit.probe.Site.GIFTS;
import static logaudit.probe.Site.answer;
import static logaudit.probe.Site.codes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.Run;
import logaudit.base.web.LoopbackProxy;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar and a real Chromium. An empty hosts file stands in for DNS. */
class ProbeRenderIT {
  @AutoClose private final Site site = new Site();
  private final Map<String, String> environment = new HashMap<>();
  @TempDir private Path folder;

  private Run probe(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djdk.net.hosts.file=" + Files.createFile(folder.resolve("hosts")),
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")),
                "-jar",
                "target/logaudit.jar",
                "probe",
                "--as",
                "Googlebot",
                "--format",
                "json"));
    command.addAll(List.of(arguments));
    Path err = folder.resolve("err");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(err));
  }

  @Test
  void listsWhatOnlyScriptsProduce() throws Exception {
    site.page(
            "/app",
            "<h1>Offers</h1><a href=/gifts>Gifts</a><p id=here></p><script src=/app.js></script>")
        .page("/offer", "Half price until Sunday")
        .page(
            "/app.js",
            """
            setTimeout(async () => {
              const offer = await (await fetch('/offer')).text();
              here.innerHTML = '<a href=/sale>' + offer + '</a>';
              document.head.insertAdjacentHTML('beforeend', '<meta name=robots content=noindex>');
            }, 500);
            """,
            "Content-Type: text/javascript")
        .page(
            "/gifts",
            GIFTS + "<noscript><p>Turn scripts on</p></noscript><script>let a = 1</script>");

    JsonNode report = probe(site.url("/app"), site.url("/gifts"), "--render").json();

    JsonNode app = report.at("/probes/0");
    assertThat(codes(app)).isEqualTo("render-gap noindex");
    assertThat(app.at("/content/rendering/links"))
        .map(JsonNode::asText)
        .containsExactly(site.url("/sale"));
    assertThat(app.at("/content/rendering/texts"))
        .map(JsonNode::asText)
        .containsExactly("Half price until Sunday");
    assertThat(codes(report.at("/probes/1"))).isEmpty();
    assertThat(report.at("/probes/1/content/rendering").isObject()).isTrue();
    assertThat(site.requests).anyMatch(request -> request.matches("/offer .*Googlebot/2.1.*"));
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void browsersOwnErrorPageIsNotTakenForTheSites() throws Exception {
    site.on(
        "/gifts",
        exchange -> {
          if (exchange.getRequestHeaders().getFirst("Accept").contains("text/html")) {
            exchange.close();
          } else {
            answer(200, GIFTS).handle(exchange);
          }
        });
    Run run = probe(site.url("/gifts"), "--render");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("cannot render").hasLineCount(1);
    assertThat(run.out()).contains("\"findings\": []").doesNotContain("render-gap");
  }

  @Test
  void pageThatTheServerVariesIsNoWarning() throws Exception {
    site.on(
        "/gifts",
        exchange -> answer(200, GIFTS + "x".repeat(site.requests.size())).handle(exchange));
    JsonNode report = probe(site.url("/gifts"), "--render").json();
    assertThat(report.at("/findings/0/severity").asText()).isEqualTo("info");
    assertThat(Site.message(report)).contains("changes between fetches");
  }

  @Test
  void theBrowserUsesTheProxyAndIsStillKeptFromPrivateHosts() throws Exception {
    site.page(
            "/app",
            "<h1>Offers</h1><img src=https://cdn.test/a.png><img src=%s><script src=/app.js></script>"
                .formatted(site.url("/private")))
        .page("/app.js", "document.write('Half price')", "Content-Type: text/javascript");
    try (LoopbackProxy proxy = new LoopbackProxy(site.port())) {
      environment.put("http_proxy", proxy.url());
      environment.put("HTTPS_PROXY", proxy.url());
      Run run = probe("http://shop.test/app", "--render");
      assertThat(run.json().at("/probes/0/content/rendering/texts/0").asText())
          .isEqualTo("Half price");
      assertThat(run.out()).contains("kept from private hosts").doesNotContain(LoopbackProxy.USER);
      assertThat(proxy.requests)
          .contains("GET http://shop.test:80/app.js", "CONNECT cdn.test:443")
          .noneMatch(request -> request.contains("/private"));
      assertThat(site.requests).noneMatch(request -> request.startsWith("/private"));
    }
  }

  @Test
  void namesADnsFailure() throws Exception {
    Run run = probe("https://shop.invalid/");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("DNS has no address").hasLineCount(1);
  }
}
