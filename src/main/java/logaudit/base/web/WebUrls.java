package logaudit.base.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import logaudit.base.Hosts;
import logaudit.base.UserError;

/** Turns URLs as people and servers write them into ones that can be fetched. */
public final class WebUrls {
  private static final Pattern ILLEGAL =
      Pattern.compile("[^-\\w.~:/?@!$&'()*+,;=%]|%(?!\\p{XDigit}{2})");
  static final int MAX_PORT = 65_535;

  private WebUrls() {}

  /** True if it starts with http:// or https://. */
  public static boolean isUrl(String text) {
    return text.regionMatches(true, 0, "http://", 0, 7)
        || text.regionMatches(true, 0, "https://", 0, 8);
  }

  /** Without user and fragment, with the host in punycode and illegal characters encoded. */
  public static URI parse(String text) {
    try {
      URL url = new URL(text.strip());
      String host = Hosts.normalise(url.getHost());
      if (!isUrl(text.strip()) || host.isEmpty() || url.getPort() > MAX_PORT) {
        throw notFetchable(text);
      }
      String port = url.getPort() < 0 ? "" : ":" + url.getPort();
      String target = ILLEGAL.matcher(url.getFile()).replaceAll(found -> encode(found.group()));
      String origin = url.getProtocol().toLowerCase(Locale.ROOT) + "://" + host + port;
      return new URI(origin + (target.startsWith("/") ? "" : "/") + target);
    } catch (MalformedURLException | URISyntaxException e) {
      throw notFetchable(text);
    }
  }

  /** Empty for what is no http or https URL, such as a mailto: link. */
  public static Optional<URI> tryParse(String text) {
    try {
      return isUrl(text.strip()) ? Optional.of(parse(text)) : Optional.empty();
    } catch (UserError notFetchable) {
      return Optional.empty();
    }
  }

  /** A link or a Location header, relative to the page that holds it. */
  public static URI resolve(URI base, String reference) {
    String link = reference.strip();
    try {
      // The JDK drops the last path segment before a bare query, which RFC 3986 keeps.
      return parse(
          new URL(base.toURL(), link.startsWith("?") ? base.getRawPath() + link : link).toString());
    } catch (MalformedURLException e) {
      throw notFetchable(reference);
    }
  }

  /** Scheme, host and port of a parsed URL, without a port that is the scheme's default. */
  public static String origin(URI url) {
    String defaultPort = url.getScheme().equals("https") ? ":443" : ":80";
    String origin = url.getScheme() + "://" + url.getRawAuthority();
    return origin.endsWith(defaultPort) ? origin.substring(0, origin.lastIndexOf(':')) : origin;
  }

  /** Path and query, as a request sends them. */
  public static String target(URI url) {
    return url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
  }

  private static String encode(String character) {
    return HexFormat.of().withPrefix("%").withUpperCase().formatHex(character.getBytes(UTF_8));
  }

  private static UserError notFetchable(String text) {
    return new UserError("cannot fetch " + text + ": it is not a valid http or https URL.");
  }
}
