package logaudit.evidence;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import logaudit.crawler.Role;
import logaudit.identity.Identity;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code requests}. A browser has no crawler, identity, role or verdict.
 *
 * @param rule the text of the line {@code ruleLine}
 * @param raw the lines of {@code sources} as the files have them, if they were asked for
 * @param extras the line's optional fields, such as the referer, by their keys
 */
public record Evidence(
    Instant time,
    @Nullable String address,
    @Nullable String host,
    @Nullable String method,
    String url,
    int status,
    @Nullable Long bytes,
    String userAgent,
    @Nullable String crawler,
    @Nullable Identity identity,
    @Nullable Verdict verdict,
    @Nullable Integer ruleLine,
    @Nullable String reason,
    List<String> sources,
    @Nullable String rule,
    @Nullable Role role,
    @Nullable String fleet,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> raw,
    @JsonIgnore Map<String, @Nullable String> extras) {
  @JsonAnyGetter
  Map<String, @Nullable String> extrasByKey() {
    return extras;
  }
}
