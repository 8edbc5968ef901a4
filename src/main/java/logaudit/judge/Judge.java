package logaudit.judge;

import logaudit.crawler.Crawler;
import logaudit.crawler.Role;
import logaudit.dedup.Lanes;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.identity.Identity;
import logaudit.ingest.Roster;
import logaudit.verdict.Ruling;
import logaudit.verdict.SiteRules;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Gives each request its crawler, identity, site and verdict. One thread uses one judge. */
public final class Judge {
  private static final Crawler ANYONE = Crawler.unlisted("(a browser)");

  private final Context context;
  private final Lanes lanes;
  private final Judged judged = new Judged();

  /** By site, then by crawler; people come last. */
  private final @Nullable Binding[][] bindings;

  private String lastHost = "";
  private @Nullable Site lastSite;

  private record Binding(SiteRules rules, RobotsAvailability delivery) {}

  public Judge(Context context, Lanes lanes) {
    this.lanes = lanes;
    this.context = context;
    bindings = new Binding[context.sites().all().size()][context.roster().size() + 1];
    lastSite = context.sites().of(lastHost);
  }

  public Judged judge(Request request) {
    Line line = request.line;
    int index = context.roster().indexOf(line);
    Crawler crawler = index == Roster.PERSON ? null : context.roster().get(index);
    Site site = siteOf(request.host);
    judged.request = request;
    judged.crawlerIndex = index;
    judged.crawler = crawler;
    judged.identity = crawler == null ? Identity.CLAIMED : identityOf(crawler, request);
    judged.role = crawler == null ? Role.TOOL : Role.CRAWLER;
    judged.site = site;
    judged.version = -1;
    judged.rules = null;
    judged.ruling = Ruling.UNJUDGED;
    judged.duringOutage = false;
    if (site != null && (crawler != null || line.barePage)) {
      apply(binding(site, index, line), request.time);
    }
    return judged;
  }

  private void apply(Binding binding, long time) {
    judged.version = binding.rules.versionAt(time);
    judged.rules = judged.version < 0 ? null : binding.rules.rules(judged.version);
    if (judged.crawler == null) {
      return;
    }
    Ruling ruling = binding.rules.judge(judged.target(), time);
    judged.duringOutage = binding.delivery.isOutage(time);
    String doubt = ruling.verdict() == Verdict.VIOLATION ? binding.delivery.doubt(time) : null;
    judged.ruling =
        doubt == null ? ruling : new Ruling(Verdict.UNCERTAIN, false, ruling.rule(), doubt);
  }

  private Identity identityOf(Crawler crawler, Request request) {
    Line line = request.line;
    Identity identity =
        context
            .identities()
            .of(crawler, line.clientHigh, line.clientLow, line.clientUnknown, request.time);
    return identity == Identity.IMPOSTOR && lanes.isBehindUnnamedProxy(line.lane)
        ? Identity.UNVERIFIABLE
        : identity;
  }

  private @Nullable Site siteOf(String host) {
    if (!host.equals(lastHost)) {
      lastHost = host;
      lastSite = context.sites().of(host);
    }
    return lastSite;
  }

  private Binding binding(Site site, int index, Line line) {
    if (context.roster().isPool(index)) {
      return bind(site, Crawler.unlisted(line.claimedName));
    }
    int slot = index == Roster.PERSON ? context.roster().size() : index;
    Binding binding = bindings[site.index()][slot];
    if (binding == null) {
      binding = bind(site, index == Roster.PERSON ? ANYONE : context.roster().get(index));
      bindings[site.index()][slot] = binding;
    }
    return binding;
  }

  private Binding bind(Site site, Crawler crawler) {
    return new Binding(
        SiteRules.of(site.history(), crawler), context.fetches().delivery(site, crawler));
  }
}
