package logaudit.probe;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.base.web.WebResponse;
import logaudit.base.web.WebUrls;
import logaudit.probe.Probe.Canonical;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The addresses that a page names as its own, and whether they agree with its redirects. */
final class Canonicals {
  private static final Pattern LINK = Pattern.compile("<([^<>]*+)>([^<]*+)");
  private static final Pattern CANONICAL =
      Pattern.compile("(?i);\\s*+rel\\s*+=\\s*+(\"([^\"]*\\s)?)?canonical([\\s\";,]|$)");

  private Canonicals() {}

  static List<Canonical> read(WebResponse answer, Document page, Remarks remarks) {
    List<Canonical> found = new ArrayList<>();
    // Search engines ignore the tag in the body, where a visitor's comment could put one.
    for (Element tag : page.head().select("link[href][rel~=(?i)(^|\\s)canonical(\\s|$)]")) {
      URI base = WebUrls.tryParse(tag.baseUri()).orElse(answer.url());
      add(base, tag.attr("href"), "tag", found, remarks);
    }
    for (String header : answer.header("Link")) {
      for (Matcher link = LINK.matcher(header); link.find(); ) {
        if (CANONICAL.matcher(link.group(2)).find()) {
          add(answer.url(), link.group(1), "Link header", found, remarks);
        }
      }
    }
    return found.stream().distinct().toList();
  }

  private static void add(
      URI base, String reference, String source, List<Canonical> found, Remarks remarks) {
    try {
      found.add(new Canonical(Urls.key(WebUrls.resolve(base, reference)), source));
    } catch (UserError e) {
      remarks.note(
          "The canonical " + source + " names " + reference + ", which is no web address.");
    }
  }

  static void check(List<Canonical> canonicals, URI asked, URI served, Remarks remarks) {
    List<String> named = canonicals.stream().map(Canonical::url).distinct().toList();
    if (named.size() > 1) {
      List<String> each =
          canonicals.stream().map(one -> one.url() + " (" + one.source() + ")").toList();
      remarks.find(
          FindingCode.CANONICAL_CONFLICT,
          Severity.WARNING,
          "%s gives %s several canonical addresses: %s. Search engines may ignore them all."
              .formatted(served, remarks.crawler(), Words.list(each, 4)),
          "Name one address.");
      return;
    }
    if (named.isEmpty() || isTidied(URI.create(named.get(0)), URI.create(Urls.key(served)))) {
      return;
    }
    String claim = "canonical " + canonicals.get(0).source() + " names " + named.get(0);
    if (asked.equals(served)) {
      remarks.find(
          FindingCode.CANONICAL_CONFLICT,
          Severity.INFO,
          "At %s, the %s, so %s is asked to index that address instead."
              .formatted(served, claim, remarks.crawler()),
          "Unless this page is a copy of that one, name its own address.");
    } else if (named.get(0).equals(Urls.key(asked))) {
      remarks.note("The " + claim + ", which redirects here. That suits only a temporary move.");
    } else {
      remarks.find(
          FindingCode.CANONICAL_CONFLICT,
          Severity.WARNING,
          "%s redirects %s to %s, whose %s, a third address. Any of them may be indexed."
              .formatted(asked, remarks.crawler(), served, claim),
          "Make the redirect and the canonical name the same address.");
    }
  }

  /** The same address, perhaps without some parameters: what a canonical is for. */
  private static boolean isTidied(URI canonical, URI served) {
    return WebUrls.origin(canonical).equals(WebUrls.origin(served))
        && canonical.getRawPath().equals(served.getRawPath())
        && parameters(served).containsAll(parameters(canonical));
  }

  private static List<String> parameters(URI url) {
    return url.getRawQuery() == null ? List.of() : List.of(url.getRawQuery().split("&"));
  }
}
