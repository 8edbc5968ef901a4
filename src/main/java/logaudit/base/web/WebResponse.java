package logaudit.base.web;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What a server answered.
 *
 * @param url the URL that gave this answer, after any redirects that were followed
 * @param headers by lower-case name
 * @param body decompressed
 * @param cut the body was longer than the size limit, and ends there
 * @param fromPrivateAddress the host has only private addresses
 */
@SuppressWarnings("ArrayRecordComponent") // A body is too large to copy, and is never compared.
public record WebResponse(
    URI url,
    int status,
    Map<String, List<String>> headers,
    byte[] body,
    boolean cut,
    boolean fromPrivateAddress) {

  /** Every value of a header, in order. */
  public List<String> header(String name) {
    return headers.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
  }

  public boolean isSuccess() {
    return status / 100 == 2;
  }

  /** Where a redirect points. A target that is no http or https URL is a {@link UserError}. */
  public Optional<URI> redirect() {
    if (!List.of(301, 302, 303, 307, 308).contains(status)) {
      return Optional.empty();
    }
    return header("Location").stream().findFirst().map(target -> WebUrls.resolve(url, target));
  }
}
