package logaudit.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Optional;
import logaudit.base.UserError;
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

  /** Empty for what is no http or https URL, such as a mailto: link. */
  static Optional<URI> parse(String absolute) {
    try {
      return Optional.of(WebUrls.parse(absolute));
    } catch (UserError notFetchable) {
      return Optional.empty();
    }
  }
}
