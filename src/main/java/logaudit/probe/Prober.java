package logaudit.probe;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import logaudit.base.Hosts;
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
  private static final int MAX_REDIRECTS = 20;

  private record RobotsKey(String origin, ProbingCrawler crawler) {}

  private final @Nullable Chromium browser;
  private final Consumer<String> renderFailures;
  private final Map<RobotsKey, SiteRobots> robotsFiles = new HashMap<>();
  private final SoftErrors softErrors = new SoftErrors();
  private final SitemapWalk sitemapWalk = new SitemapWalk();

  Prober(@Nullable Chromium browser, Consumer<String> renderFailures) {
    this.browser = browser;
    this.renderFailures = renderFailures;
  }

  /** Throws a {@link UserError} when the URL answers neither the crawler nor a browser. */
  Probe probe(URI url, ProbingCrawler crawler) {
    Remarks remarks = new Remarks(crawler);
    Web web = new Web(crawler.userAgent(), crawler.pageLimit());
    SiteRobots robots = robots(url, web, crawler);
    // Once the host has answered from a public address, DNS must not move it to a private one.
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
      robots = robots(last, web, crawler);
      hops.add(robots.judge(last, answer.status(), crawler, remarks));
    }
    if (hops.isEmpty()) {
      hops.add(robots.judge(url, null, crawler, remarks));
    }
    noteProxy(last, web, remarks);
    Statuses.check(url, trail, asBrowser, remarks);
    WebResponse served = trail.arrival().filter(WebResponse::isSuccess).orElse(null);
    Hop end = hops.get(hops.size() - 1);
    Content content = served == null ? null : read(url, served, end, web, crawler, remarks);
    Sitemaps sitemaps = sitemapWalk.check(last, robots, web, remarks);
    return new Probe(
        url.toString(),
        crawler.name(),
        crawler.userAgent(),
        hops,
        trail.arrival().map(WebResponse::status).orElse(null),
        asBrowser.arrival().map(WebResponse::status).orElse(null),
        content,
        sitemaps,
        remarks.notes(),
        remarks.findings());
  }

  private static void noteProxy(URI url, Web web, Remarks remarks) {
    web.proxies()
        .forHost(url.getScheme(), Hosts.normalise(url.toString()))
        .ifPresent(
            proxy ->
                remarks.note(
                    "It was fetched through " + proxy + ", so an error may be the proxy's own."));
  }

  private static List<WebResponse> first(List<WebResponse> responses) {
    return responses.stream().limit(1).toList();
  }

  private SiteRobots robots(URI url, Web web, ProbingCrawler crawler) {
    return robotsFiles.computeIfAbsent(
        new RobotsKey(WebUrls.origin(url), crawler),
        key -> SiteRobots.fetch(key.origin(), web, crawler));
  }

  private Content read(
      URI asked, WebResponse answer, Hop hop, Web web, ProbingCrawler crawler, Remarks remarks) {
    Document page = PageMarkup.parse(answer);
    Document rendered = null;
    Element refresh = page.selectFirst("meta[http-equiv=refresh][content*=url]:not(noscript *)");
    if (!PageMarkup.isHtml(answer)) {
      remarks.note("It is not HTML, so only its headers were read.");
    } else if (refresh != null) {
      remarks.note(
          "It sends visitors on with a meta refresh, which was not followed: "
              + refresh.attr("content"));
    } else {
      softErrors.check(asked, answer, web, remarks);
      // A browser would load all of a cut page, and its end would seem to come from scripts.
      rendered = answer.cut() ? null : render(answer, web, remarks);
    }
    List<Canonical> canonicals = Canonicals.read(answer, page, remarks);
    Canonicals.check(canonicals, asked, answer.url(), remarks);

    List<String> headers = answer.header("X-Robots-Tag");
    Indexing indexing = IndexingRules.read(headers, page, crawler.indexingNames());
    Rendering gap = null;
    if (rendered != null) {
      gap = RenderGap.check(answer.url(), page, rendered, web, remarks);
      // A script can add a noindex. It cannot take one away: crawlers stop before they run it.
      Indexing afterScripts = IndexingRules.read(headers, rendered, crawler.indexingNames());
      if (indexing.index() && !afterScripts.index()) {
        remarks.note("A script adds the noindex, so only crawlers that run scripts see it.");
        indexing = afterScripts;
      }
    }
    IndexingRules.check(indexing, hop, remarks);

    StructuredData data = JsonLd.read(rendered == null ? page : rendered);
    if (!answer.cut()) {
      JsonLd.check(data, hop.url(), remarks);
    } else if (PageMarkup.isHtml(answer)) {
      noteCut(crawler, remarks);
    }
    return new Content(hop.url(), canonicals, indexing, data, gap);
  }

  private void noteCut(ProbingCrawler crawler, Remarks remarks) {
    String size = Words.size(crawler.pageLimit());
    remarks.note(
        crawler.pageLimit() < ProbingCrawler.MAX_PAGE_SIZE
            ? "%s reads only the first %s of this page, so it misses the links, text and tags after that. Move inline scripts, styles and images into files of their own."
                .formatted(crawler.name(), size)
            : "Only its first " + size + " were read.");
    if (browser != null) {
      remarks.note("It was not rendered, because it is cut.");
    }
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
