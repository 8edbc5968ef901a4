package logaudit.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import logaudit.base.web.WebUrls;
import logaudit.robots.Escapes;

/** Compares the URLs that pages and sitemaps name. */
final class Urls {
  private Urls() {}

  /** One spelling for all that mean the same URL. */
  static String key(URI url) {
    byte[] target = Escapes.normalised(WebUrls.target(url).getBytes(UTF_8));
    return WebUrls.origin(url) + new String(target, UTF_8);
  }
}
