package logaudit.probe;

import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.SiteMapURL;
import crawlercommons.sitemaps.UnknownFormatException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import logaudit.base.UserError;
import logaudit.base.web.Web;
import logaudit.base.web.WebResponse;
import logaudit.base.web.WebUrls;
import logaudit.probe.Probe.Sitemap;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * One sitemap, fetched and parsed.
 *
 * @param entries as {@link Urls#key} spells them
 * @param onward the client for the sitemaps that it names
 */
record SitemapFile(Sitemap summary, List<String> entries, Web onward) {
  private static final int SIZE_LIMIT = SiteMapParser.MAX_BYTES_ALLOWED;

  static SitemapFile fetch(String url, Web web) {
    try {
      WebResponse answer = web.keeping(SIZE_LIMIT).follow(WebUrls.parse(url));
      if (!answer.isSuccess()) {
        return unreadable(url, "it answered " + answer.status(), web);
      }
      byte[] content = unpacked(answer.body());
      if (answer.cut() || content.length > SIZE_LIMIT) {
        return unreadable(url, "it is over the 50 MB that a sitemap may hold", web);
      }
      if (isGzip(content)) {
        return unreadable(url, "it is compressed more than once", web);
      }
      // The parser refuses a DOCTYPE, and with it every entity.
      AbstractSiteMap map = new SiteMapParser(false).parseSiteMap(content, answer.url().toURL());
      List<String> entries =
          urls(map).flatMap(entry -> Urls.parse(entry.toString()).stream()).map(Urls::key).toList();
      Sitemap summary = new Sitemap(url, map.isIndex(), entries.size(), null);
      return new SitemapFile(summary, entries, web.after(answer));
    } catch (UserError e) {
      return unreadable(url, String.valueOf(e.getMessage()), web);
    } catch (IOException | UnknownFormatException e) {
      return unreadable(url, "it is damaged, has a DOCTYPE, or is no sitemap", web);
    }
  }

  // The parser would unpack it too, but without a limit.
  private static byte[] unpacked(byte[] body) throws IOException {
    if (!isGzip(body)) {
      return body;
    }
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
      return in.readNBytes(SIZE_LIMIT + 1);
    }
  }

  private static boolean isGzip(byte[] bytes) {
    return GzipCompressorInputStream.matches(bytes, bytes.length);
  }

  private static Stream<URL> urls(AbstractSiteMap map) {
    return map instanceof SiteMapIndex index
        ? index.getSitemaps().stream().map(AbstractSiteMap::getUrl)
        : ((SiteMap) map).getSiteMapUrls().stream().map(SiteMapURL::getUrl);
  }

  private static SitemapFile unreadable(String url, String reason, Web web) {
    return new SitemapFile(new Sitemap(url, false, 0, reason), List.of(), web);
  }
}
