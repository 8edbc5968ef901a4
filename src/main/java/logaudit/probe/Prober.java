package logaudit.probe;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.base.web.Web;
import logaudit.base.web.WebResponse;
import logaudit.base.web.WebTrail;
import logaudit.base.web.WebUrls;
import logaudit.probe.Probe.Canonical;
import logaudit.probe.Probe.Content;
import logaudit.probe.Probe.Hop;
import logaudit.probe.Probe.Indexing;
import logaudit.probe.Probe.Rendering;
import logaudit.probe.Probe.Sitemaps;
import logaudit.probe.Probe.StructuredData;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Takes the steps by which a crawler resolves a page, and remembers what URLs of a site share. */
final class Prober {
  private static final String BROWSER_AGENT =
      "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)"
          + " Chrome/140.0.0.0 Safari/537.36";
  private static final int PAGE_LIMIT = 15_000_000;
  private static final int MAX_REDIRECTS = 20;

  private record Reader(String origin, ProbingCrawler visitor) {}

  private final @Nullable Chromium browser;
  private final Consumer<String> renderFailures;
  private final Map<Reader, SiteRobots> robotsFiles = new HashMap<>();
  private final SoftErrors softErrors = new SoftErrors();
  private final SitemapWalk sitemapWalk = new SitemapWalk();

  Prober(@Nullable Chromium browser, Consumer<String> renderFailures) {
    this.browser = browser;
    this.renderFailures = renderFailures;
  }

  /** Throws a {@link UserError} when the URL answers neither the crawler nor a browser. */
  Probe probe(URI url, ProbingCrawler visitor) {
    Remarks remarks = new Remarks(visitor);
    Web web = new Web(visitor.userAgent(), PAGE_LIMIT);
    SiteRobots robots = robots(url, web, visitor);
    // A name that was public once stays so, whatever DNS says next.
    web = web.after(first(robots.responses()));
    WebTrail trail = web.trace(url, MAX_REDIRECTS);
    web = web.after(first(trail.answers()));
    WebTrail asBrowser = web.as(BROWSER_AGENT).trace(url, MAX_REDIRECTS);
    if (trail.failure() != null && trail.answers().isEmpty() && asBrowser.answers().isEmpty()) {
      throw trail.failure();
    }

    List<Hop> hops = new ArrayList<>();
    URI last = url;
    for (WebResponse answer : trail.answers()) {
      last = answer.url();
      web = web.after(answer);
      robots = robots(last, web, visitor);
      hops.add(robots.judge(last, answer.status(), visitor, remarks));
    }
    if (hops.isEmpty()) {
      hops.add(robots.judge(url, null, visitor, remarks));
    }
    Statuses.check(url, trail, asBrowser, remarks);
    WebResponse served = trail.arrival().filter(WebResponse::isSuccess).orElse(null);
    Hop end = hops.get(hops.size() - 1);
    Content content = served == null ? null : read(url, served, end, web, visitor, remarks);
    Sitemaps sitemaps = sitemapWalk.check(last, robots, web, remarks);
    return new Probe(
        url.toString(),
        visitor.name(),
        visitor.userAgent(),
        hops,
        trail.arrival().map(WebResponse::status).orElse(null),
        asBrowser.arrival().map(WebResponse::status).orElse(null),
        content,
        sitemaps,
        remarks.notes(),
        remarks.findings());
  }

  private static List<WebResponse> first(List<WebResponse> responses) {
    return responses.stream().limit(1).toList();
  }

  private SiteRobots robots(URI url, Web web, ProbingCrawler visitor) {
    return robotsFiles.computeIfAbsent(
        new Reader(WebUrls.origin(url), visitor),
        reader -> SiteRobots.fetch(reader.origin(), web, visitor));
  }

  private Content read(
      URI asked, WebResponse answer, Hop hop, Web web, ProbingCrawler visitor, Remarks remarks) {
    Document page = PageMarkup.parse(answer);
    Document rendered = null;
    Element refresh = page.selectFirst("meta[http-equiv=refresh][content*=url]:not(noscript *)");
    if (!PageMarkup.is(answer)) {
      remarks.note("It is not HTML, so only its headers were read.");
    } else if (refresh != null) {
      remarks.note(
          "It sends visitors on with a meta refresh, which was not followed: "
              + refresh.attr("content"));
    } else {
      softErrors.check(asked, answer, web, remarks);
      rendered = render(answer, web, remarks);
    }
    List<Canonical> canonicals = Canonicals.read(answer, page, remarks);
    Canonicals.check(canonicals, asked, answer.url(), remarks);

    List<String> headers = answer.header("X-Robots-Tag");
    Indexing indexing = IndexingRules.read(headers, page, visitor.indexingNames());
    Rendering gap = null;
    if (rendered != null) {
      gap = RenderGap.check(answer.url(), page, rendered, web, remarks);
      // A script can add a noindex. It cannot take one away: crawlers stop before they run it.
      Indexing afterScripts = IndexingRules.read(headers, rendered, visitor.indexingNames());
      if (indexing.index() && !afterScripts.index()) {
        remarks.note("A script adds the noindex, so only crawlers that run scripts see it.");
        indexing = afterScripts;
      }
    }
    IndexingRules.check(indexing, hop, remarks);

    StructuredData data = JsonLd.read(rendered == null ? page : rendered);
    if (answer.cut()) {
      remarks.note("Only its first " + Words.size(PAGE_LIMIT) + " were read.");
    } else {
      JsonLd.check(data, hop.url(), remarks);
    }
    return new Content(hop.url(), canonicals, indexing, data, gap);
  }

  private @Nullable Document render(WebResponse answer, Web web, Remarks remarks) {
    try {
      return browser == null ? null : browser.render(answer.url(), web, remarks);
    } catch (UserError e) {
      renderFailures.accept(e.getMessage());
      return null;
    }
  }
}
