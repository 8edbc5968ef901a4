package logaudit.audit.checks;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import logaudit.audit.kit.Check;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.crawler.Role;
import logaudit.identity.Identity;
import logaudit.judge.Judged;

/** A log that shows a proxy's address in place of most crawlers' own. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class HiddenAddresses implements Check<HiddenAddresses> {
  private static final long serialVersionUID = 1;

  private final long[] requests = new long[Judged.Hidden.values().length];

  /** The site's own jobs call from a private address on any server, so only crawlers can tell. */
  @Override
  public void add(Judged judged, Regrouping out) {
    requests[judged.hidden.ordinal()] += judged.role == Role.CRAWLER ? 1 : 0;
  }

  @Override
  public void merge(HiddenAddresses other) {
    Arrays.setAll(requests, at -> requests[at] + other.requests[at]);
  }

  @Override
  public void report(Results results) {
    long all = Arrays.stream(requests).sum();
    long hidden = all - requests[Judged.Hidden.NO.ordinal()];
    if (2 * hidden <= all) {
      return;
    }
    Judged.Hidden mostly =
        Collections.max(
            EnumSet.complementOf(EnumSet.of(Judged.Hidden.NO)),
            Comparator.comparingLong(kind -> requests[kind.ordinal()]));
    String shown =
        mostly == Judged.Hidden.CDN
            ? "a CDN's address"
            : mostly == Judged.Hidden.PROXY ? "a proxy's address" : "a private address or none";
    if (results
        .crawlers()
        .anyMatch(entry -> entry.violations() > 0 && entry.identity() != Identity.VERIFIED)) {
      results.highlight(
          hidden,
          all,
          "The log hides most crawlers' addresses, so their names could not be checked.");
    }
    results.find(
        FindingCode.ADDRESSES_HIDDEN,
        Severity.WARNING,
        null,
        "The log shows "
            + shown
            + " for "
            + Words.percent(hidden, all)
            + " of the crawlers' requests. Their names cannot be checked, and their addresses cannot be counted.",
        "Have the server log the real client. nginx: set_real_ip_from PROXY; real_ip_header X-Forwarded-For; Apache: RemoteIPHeader X-Forwarded-For, with %a for %h in LogFormat."
            + (mostly == Judged.Hidden.PROXY
                ? " If the log has X-Forwarded-For already, add --trusted-proxy PROXY."
                : ""));
  }
}
