package logaudit.evidence;

import java.time.Instant;
import java.util.List;
import logaudit.identity.Identity;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** One row of {@code requests}. A person has no crawler, identity or verdict. */
public record Evidence(
    Instant time,
    @Nullable String address,
    @Nullable String host,
    String method,
    String url,
    int status,
    @Nullable Long bytes,
    String userAgent,
    @Nullable String crawler,
    @Nullable Identity identity,
    @Nullable Verdict verdict,
    @Nullable Integer ruleLine,
    @Nullable String reason,
    List<String> sources) {

  /** A log may name a client by its host name or a hash, which no address mask would catch. */
  public Evidence withoutClientName() {
    return address == null || address.matches("[\\d.]+|[\\p{XDigit}.]*:[\\p{XDigit}:.]+")
        ? this
        : new Evidence(
            time, "masked", host, method, url, status, bytes, userAgent, crawler, identity, verdict,
            ruleLine, reason, sources);
  }
}
