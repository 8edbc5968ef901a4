package logaudit.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logaudit.probe.Site.GIFTS;
import static logaudit.probe.Site.answer;
import static logaudit.probe.Site.codes;
import static logaudit.probe.Site.message;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ProbeSitemapTest {
  @AutoClose private final Site site = new Site().page("/gifts", GIFTS);

  private JsonNode probe() {
    site.robots("User-agent: *", "Disallow: /cart", "Sitemap: " + site.url("/map"));
    return site.probe("/gifts");
  }

  private String map(String root, String entry, List<String> paths) {
    StringBuilder xml =
        new StringBuilder(
            "<?xml version=\"1.0\"?><"
                + root
                + " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">");
    paths.forEach(path -> xml.append("<%s><loc>%s</loc></%1$s>".formatted(entry, site.url(path))));
    return xml + "</" + root + ">";
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  @Test
  void followsAnIndexIntoGzipAndFindsForbiddenUrls() throws IOException {
    site.page("/map", map("sitemapindex", "sitemap", List.of("/map", "/maps/a.xml.gz")));
    String pages = map("urlset", "url", List.of("/gifts", "/cart/1", "/cart/1"));
    site.on("/maps/a.xml.gz", answer(200, gzip(pages.getBytes(UTF_8))));
    JsonNode report = probe();
    assertThat(codes(report)).isEqualTo("sitemap-blocked-url");
    assertThat(message(report)).contains("1 URL ", site.url("/cart/1"));
    assertThat(report.at("/probes/0/sitemaps/listed").asBoolean()).isTrue();
    assertThat(report.at("/probes/0/sitemaps/files")).hasSize(2);
  }

  @Test
  void judgesOnlyItsOwnSitesUrlsInATextSitemap() {
    try (Site other = new Site()) {
      site.page("/map", site.url("/mugs") + "\r\n\r\n" + other.url("/cart") + "\r\n");
      JsonNode report = probe();
      assertThat(codes(report)).isEmpty();
      assertThat(report.at("/probes/0/sitemaps/listed").asText()).isEqualTo("false");
      assertThat(report.at("/probes/0/sitemaps/elsewhere").asInt()).isEqualTo(1);
    }
  }

  @Test
  void stopsAtItsLimitAndThenDoesNotClaimThatTheUrlIsUnlisted() {
    List<String> maps = new ArrayList<>();
    for (int number = 0; number < 30; number++) {
      maps.add("/map" + number);
      site.page("/map" + number, map("urlset", "url", List.of("/mugs")));
    }
    site.page("/map", map("sitemapindex", "sitemap", maps));
    JsonNode sitemaps = probe().at("/probes/0/sitemaps");
    assertThat(sitemaps.get("files")).hasSize(25);
    assertThat(sitemaps.get("unread").asInt()).isEqualTo(6);
    assertThat(sitemaps.get("listed").isNull()).isTrue();
  }

  @Test
  void expandsNoEntity() {
    String doctype = "?><!DOCTYPE urlset [<!ENTITY e SYSTEM '" + site.url("/entity") + "'>]>";
    site.page("/map", map("urlset", "url", List.of("/&e;")).replace("?>", doctype));
    assertThat(probe().at("/probes/0/sitemaps/files/0/error").asText()).contains("DOCTYPE");
    assertThat(site.requests).noneMatch(request -> request.startsWith("/entity"));
  }

  @Test
  void limitsTheUnpackedSize() throws IOException {
    site.on(
        "/map", answer(200, gzip(("x" + " ".repeat(999) + "\n").repeat(53_000).getBytes(UTF_8))));
    assertThat(probe().at("/probes/0/sitemaps/files/0/error").asText()).contains("over the 50 MB");
  }
}
