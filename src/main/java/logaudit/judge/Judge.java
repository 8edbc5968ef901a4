package logaudit.judge;

import java.util.BitSet;
import logaudit.base.HttpStatus;
import logaudit.crawler.Crawler;
import logaudit.crawler.Role;
import logaudit.dedup.Lane;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.identity.Identity;
import logaudit.ingest.Roster;
import logaudit.judge.delivery.Reader;
import logaudit.judge.delivery.RobotsAvailability;
import logaudit.judge.delivery.SiteFetches;
import logaudit.robots.RobotsVersion;
import logaudit.stack.Lanes;
import logaudit.verdict.Ruling;
import logaudit.verdict.SiteRules;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Gives each request its caller, site and verdict. One thread uses one judge. */
public final class Judge {
  private static final Crawler ANYONE = Crawler.unlisted("(a browser)");
  private static final String UNCONFIRMED =
      "its address is not on its operator's lists, so it may be an impostor; run --verify";

  /**
   * No line of a robots.txt holds a line feed. Invented names share this one's rules, which are
   * costly to make.
   */
  private static final String NAMED_NOWHERE = "\n";

  private final Context context;
  private final Callers callers;
  private final BitSet logsWithoutHosts;
  private final Judged judged;

  /** Thousands of sites times thousands of crawlers would not fit, so only the recent are kept. */
  private final @Nullable Binding[] bindings = new Binding[1 << 12];

  private String lastHost = "";
  private @Nullable Site lastSite;
  private int lastHostIndex;

  /** What one site asks of one crawler. */
  static final class Binding {
    final Site site;
    final int index;
    final String pooledName;
    final Crawler crawler;
    final SiteRules rules;

    /** Null unless some fetch of the site's robots.txt could leave a doubt. */
    final @Nullable SiteFetches trouble;

    final int newest;
    final long newestFrom;

    /** From then on, no crawler can hold an older file than the newest. */
    final long settledFrom;

    private byte[] lastUrl = {};
    private int lastVersion;
    private Ruling lastRuling = Ruling.UNJUDGED;

    Binding(Site site, int index, String pooledName, Crawler crawler, FetchHistory fetches) {
      this.pooledName = pooledName;
      this.site = site;
      this.index = index;
      this.crawler = crawler;
      rules = SiteRules.of(site.history(), crawler);
      trouble = fetches.troubleOf(site);
      newest = site.history().versions().size() - 1;
      newestFrom = site.history().start(newest);
      settledFrom = newestFrom + crawler.cacheTime().toMillis();
    }

    /** What one version says. A URL's requests come together, so it is matched once. */
    @SuppressWarnings("ReferenceEquality") // All the requests of a URL share one array.
    Ruling ruling(byte[] target, int version) {
      if (lastUrl != target || lastVersion != version) {
        lastUrl = target;
        lastVersion = version;
        lastRuling = rules.rules(version).judge(target);
      }
      return lastRuling;
    }
  }

  public Judge(Context context, Lanes lanes) {
    this.context = context;
    callers = new Callers(context, lanes);
    judged = new Judged(new Url(context.settings().callers().senders()), callers);
    logsWithoutHosts = AskedHosts.logsWithoutHosts(lanes);

    lastSite = context.sites().of(lastHost);
    lastHostIndex = context.sites().indexOfHost(lastHost);
  }

  @SuppressWarnings("ReferenceEquality") // All the requests of a URL share one array.
  public Judged judge(Request request) {
    Line line = request.line;
    if (judged.url.text != line.target) {
      judged.url.set(line);
    }
    int index = context.roster().indexOf(line);
    judged.request = request;
    judged.watched = context.watchlist().contains(line.client);
    judged.bytes = line.size < 0 ? 0 : line.size;
    judged.served = HttpStatus.isServed(line.status);
    judged.crawlerIndex = index;
    judged.ruling = Ruling.UNJUDGED;
    judged.duringOutage = false;
    if (index == Roster.PERSON) {
      judged.crawler = null;
      judged.identity = Identity.CLAIMED;
      judged.role = Role.TOOL;
      judged.hidden = Judged.Hidden.NO;
      judged.answerable = false;
      judged.search = false;
    } else {
      Crawler crawler = context.roster().get(index);
      judged.crawler = crawler;
      callers.identify(judged, crawler);
    }
    Site site = siteOf(request);
    judged.site = site;
    judged.host = lastHostIndex;
    if (site == null || (index == Roster.PERSON && line.asset)) {
      judged.version = -1;
      judged.rules = null;
    } else {
      apply(
          binding(site, index, context.roster().isPool(index) ? line.claimedName : ""),
          request.time);
    }
    return judged;
  }

  private void apply(Binding binding, long time) {
    judged.binding = binding;
    judged.version = time >= binding.newestFrom ? binding.newest : binding.rules.versionAt(time);
    judged.rules = judged.version < 0 ? null : binding.rules.rules(judged.version);
    if (judged.crawler == null) {
      return;
    }
    Ruling ruling =
        time >= binding.settledFrom
            ? binding.ruling(judged.target(), judged.version)
            : binding.rules.judge(judged.target(), time);
    boolean accused = judged.role == Role.CRAWLER && ruling.verdict() == Verdict.VIOLATION;
    SiteFetches trouble = binding.trouble;
    RobotsAvailability file =
        trouble != null && (accused || trouble.hadOutage()) ? availability(binding, trouble) : null;
    judged.duringOutage = file != null && judged.answerable && file.isOutage(time);
    judged.ruling = ruling;
    if (accused) {
      String doubt = doubt(file, time);
      judged.ruling =
          doubt == null ? ruling : new Ruling(Verdict.UNCERTAIN, false, ruling.rule(), doubt);
    } else if (judged.role != Role.CRAWLER
        && ruling.verdict() != Verdict.ALLOWED
        && ruling.verdict() != Verdict.UNJUDGED) {
      judged.ruling =
          new Ruling(Verdict.EXEMPT, ruling.allowed(), ruling.rule(), callers.exemption(judged));
    }
  }

  private RobotsAvailability availability(Binding binding, SiteFetches fetches) {
    boolean verified = judged.identity == Identity.VERIFIED;
    // A server that refuses the name on this page refuses it robots.txt too, from any address.
    boolean anywhere = !verified && HttpStatus.isRefused(judged.request.line.status);
    return new RobotsAvailability(
        fetches,
        binding.site.history(),
        new Reader(binding.crawler, verified, judged.network()),
        anywhere);
  }

  private @Nullable String doubt(@Nullable RobotsAvailability file, long time) {
    String undelivered = file == null ? null : file.doubt(time);
    if (undelivered != null) {
      return undelivered;
    }
    if (judged.request.urlInDoubt) {
      return "the line may be an inner layer's rewritten copy of another request";
    }
    if (callers.mayBeScanner(judged)) {
      return "a scanner shared its address at that moment, and may have borrowed its name";
    }
    return judged.identity == Identity.UNVERIFIABLE ? UNCONFIRMED : null;
  }

  private @Nullable Site siteOf(Request request) {
    Lane lane = request.line.lane;
    // What the server served was its own site, whichever host the client wrote.
    boolean madeUp =
        lane.hasFullUrls()
            && logsWithoutHosts.get(lane.log())
            && HttpStatus.isServed(request.line.status)
            && (context.sites().of("") != null || context.sites().all().isEmpty());
    String host = madeUp ? "" : request.host;
    if (!host.equals(lastHost)) {
      lastHost = host;
      lastSite = context.sites().of(host);
      lastHostIndex = context.sites().indexOfHost(host);
    }
    return lastSite;
  }

  /** A pooled bot is judged by its own name. All others have the empty one here. */
  private Binding binding(Site site, int index, String pooledName) {
    int slot = (site.index() * 2_311 + index + pooledName.hashCode()) & (bindings.length - 1);
    Binding binding = bindings[slot];
    if (binding != null
        && binding.site.index() == site.index()
        && binding.index == index
        && binding.pooledName.equals(pooledName)) {
      return binding;
    }
    Crawler crawler =
        index == Roster.PERSON
            ? ANYONE
            : pooledName.isEmpty() ? context.roster().get(index) : Crawler.unlisted(pooledName);
    if (!pooledName.isEmpty() && !pooledName.equals(NAMED_NOWHERE) && !isToldApart(crawler, site)) {
      return binding(site, index, NAMED_NOWHERE);
    }
    binding = new Binding(site, index, pooledName, crawler, context.fetches());
    bindings[slot] = binding;
    return binding;
  }

  private boolean isToldApart(Crawler unlisted, Site site) {
    if (unlisted.tokens().size() + unlisted.alternateTokens().size() > 1
        || context.fetches().troubleOf(site) != null) {
      return true;
    }
    for (RobotsVersion version : site.history().versions()) {
      if (version.file().mayName(unlisted.tokens().get(0))) {
        return true;
      }
    }
    return false;
  }
}
