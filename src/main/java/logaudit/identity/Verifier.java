package logaudit.identity;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import logaudit.base.Address;
import logaudit.base.Hashes;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.base.net.AddressRanges;
import logaudit.base.net.CdnRanges;
import logaudit.base.net.SpecialAddresses;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;
import org.jspecify.annotations.Nullable;

/** Gathers the evidence on who is really calling: address lists and, online, reverse DNS. */
public final class Verifier {
  /** The most callers that {@link #prepare} considers. Pass the busiest first. */
  public static final int MAX_CALLERS = 50_000;

  /** How the assumption on the lists' age begins, which the brief report shows apart. */
  public static final String LISTS_END = "The built-in address lists end on ";

  private static final Duration REFRESH_AFTER = Duration.ofDays(1);

  /**
   * What --verify may use.
   *
   * @param dnsServer null for the machine's own
   */
  public record Online(CacheFolder cache, @Nullable InetSocketAddress dnsServer) {}

  private final CrawlerTable table;
  private final @Nullable Online online;
  private final AddressRanges cdns;
  private final Consumer<String> warnings;

  /** Null when the user gave the lists, so that nothing is downloaded. */
  private final @Nullable CacheFolder listCache;

  /** The lists of --ranges or of the cache, by crawler. */
  private final Map<String, AddressList> ownLists = new TreeMap<>();

  /** One that reads a cache folder only if it is online. */
  public Verifier(
      CrawlerTable table,
      @Nullable Path ranges,
      @Nullable Online online,
      Consumer<String> warnings) {
    this(table, ranges, online == null ? null : online.cache(), online, warnings);
  }

  /**
   * Reads the user's files now, so that a mistake in them shows before a long log is read.
   *
   * @param ranges a folder of lists to use as they are, in place of those in {@code cache}
   */
  public Verifier(
      CrawlerTable table,
      @Nullable Path ranges,
      @Nullable CacheFolder cache,
      @Nullable Online online,
      Consumer<String> warnings) {
    this.table = table;
    this.online = online;
    this.cdns = CdnRanges.load(table.rulesDir());
    this.warnings = warnings;
    this.listCache = ranges == null ? cache : null;
    if (ranges != null) {
      ownLists.putAll(ListFolder.read(ranges, table, warnings));
    } else if (cache != null && Files.isDirectory(cache.path())) {
      table.all().forEach(crawler -> readCached(crawler, cache));
    }
  }

  private void readCached(Crawler crawler, CacheFolder cache) {
    try {
      List<ListVersion> versions =
          crawler.rangeUrls().isEmpty() ? List.of() : cache.versionsOf(crawler);
      if (!versions.isEmpty()) {
        // An operator adds blocks at any time, so a list that nobody renews soon stops denying.
        Duration ahead = online == null ? REFRESH_AFTER : AddressList.REACH;
        ownLists.put(crawler.name(), AddressList.of(versions, ahead));
      }
    } catch (UserError damaged) {
      warnings.accept(damaged.getMessage() + " Run: logaudit crawlers update");
    }
  }

  /**
   * Changes when the lists in use do, or when DNS is turned on or off. DNS answers are not in it,
   * and a list that --verify renews is in it only after {@link #prepare}.
   */
  public String fingerprint() {
    String evidence = BuiltInList.ALL + " " + ownLists + " " + cdns + " " + (online != null);
    return Long.toHexString(Hashes.of(evidence));
  }

  /** Whether {@link #prepare} can learn more than {@link #offline}. */
  public boolean needsCallers() {
    return online != null;
  }

  /** What the lists at hand say, without the network. */
  public Identities offline() {
    return new Identities(cdns, listsByCrawler(), DnsAnswers.NONE, List.of(ageOfLists()));
  }

  public Identities prepare(List<ClaimSeen> callers) {
    List<ClaimSeen> busiest = callers.subList(0, Math.min(callers.size(), MAX_CALLERS));
    if (online != null && listCache != null) {
      refresh(busiest, listCache);
    }
    Map<String, CrawlerLists> lists = listsByCrawler();
    List<String> notes = new ArrayList<>(List.of(ageOfLists()));
    DnsAnswers dns = online == null ? DnsAnswers.NONE : askDns(busiest, lists, online, notes);
    if (callers.size() >= MAX_CALLERS) {
      notes.add("Only the " + Words.number(MAX_CALLERS) + " busiest addresses could be looked up.");
    }
    return new Identities(cdns, lists, dns, notes);
  }

  private Map<String, CrawlerLists> listsByCrawler() {
    Map<String, List<AddressList>> byOperator = new HashMap<>();
    for (Crawler crawler : table.all()) {
      AddressList own = ownLists.get(crawler.name());
      if (own != null) {
        byOperator.computeIfAbsent(operatorOf(crawler), none -> new ArrayList<>()).add(own);
      }
    }
    Map<String, CrawlerLists> lists = new HashMap<>();
    for (Crawler crawler : table.all()) {
      List<AddressList> operators = byOperator.getOrDefault(operatorOf(crawler), List.of());
      lists.put(crawler.name(), new CrawlerLists(crawler, ownLists.get(crawler.name()), operators));
    }
    return lists;
  }

  private static String operatorOf(Crawler crawler) {
    return crawler.operator().isEmpty() ? crawler.name() : crawler.operator();
  }

  private void refresh(List<ClaimSeen> callers, CacheFolder cache) {
    long freshSince = Instant.now().minus(REFRESH_AFTER).toEpochMilli();
    List<Crawler> stale =
        callers.stream()
            .map(seen -> seen.caller().crawler())
            .distinct()
            .flatMap(name -> table.named(name).stream())
            .filter(crawler -> !crawler.rangeUrls().isEmpty())
            .filter(crawler -> cache.listOf(crawler).toFile().lastModified() < freshSince)
            .toList();
    for (ListUpdate update : ListUpdate.run(stale, cache)) {
      if (update.error() == null) {
        readCached(table.named(update.crawler()).orElseThrow(), cache);
      } else {
        warnings.accept(update.crawler() + "'s address list was not renewed: " + update.error());
      }
    }
  }

  private DnsAnswers askDns(
      List<ClaimSeen> callers, Map<String, CrawlerLists> lists, Online with, List<String> notes) {
    Set<Address> open = new LinkedHashSet<>();
    callers.stream()
        .filter(seen -> needsDns(seen, lists.get(seen.caller().crawler())))
        .forEach(seen -> open.add(seen.caller().address()));
    notes.add("Reverse DNS was checked for " + Words.count(open.size(), "address") + ".");
    Map<Address, List<String>> hosts = lookUp(open, with);
    open.removeAll(hosts.keySet());
    if (!open.isEmpty()) {
      String failure = "DNS gave no answer for " + Words.count(open.size(), "address");
      notes.add(failure + ", of which none is called an impostor.");
      warnings.accept(failure + ". Run again, or name another server with --dns-server.");
    }
    return new DnsAnswers(hosts, open, Instant.now());
  }

  private boolean needsDns(ClaimSeen seen, @Nullable CrawlerLists lists) {
    long high = seen.caller().address().high();
    long low = seen.caller().address().low();
    return lists != null
        && DnsAnswers.canAnswer(table.named(seen.caller().crawler()).orElseThrow(), high, low)
        && !SpecialAddresses.isHidden(high, low)
        && !cdns.contains(high, low)
        && lists.confirmsUntil(high, low) < seen.lastMillis();
  }

  private Map<Address, List<String>> lookUp(Set<Address> addresses, Online with) {
    Set<String> domains = new TreeSet<>();
    table.all().forEach(crawler -> domains.addAll(crawler.rdnsSuffixes()));
    DnsMemory memory = new DnsMemory(with.cache(), with.dnsServer() + " " + domains, Instant.now());
    Map<Address, List<String>> hosts = new HashMap<>();
    List<Address> unknown = new ArrayList<>();
    for (Address address : addresses) {
      memory
          .recall(address)
          .ifPresentOrElse(names -> hosts.put(address, names), () -> unknown.add(address));
    }
    if (!unknown.isEmpty()) {
      Map<Address, List<String>> found = ReverseDns.at(with.dnsServer(), domains).lookUp(unknown);
      hosts.putAll(found);
      try {
        memory.remember(found);
      } catch (UserError unwritable) {
        warnings.accept("DNS answers were not saved: " + unwritable.getMessage());
      }
    }
    return hosts;
  }

  private String ageOfLists() {
    Instant end = Instant.EPOCH;
    for (BuiltInList list : BuiltInList.ALL) {
      end = list.until().isAfter(end) ? list.until() : end;
    }
    String builtIn = LISTS_END + Words.day(end, ZoneOffset.UTC);
    if (ownLists.isEmpty()) {
      return builtIn + ".";
    }
    List<Instant> dates = ownLists.values().stream().map(AddressList::lastSeen).sorted().toList();
    String oldest = Words.day(dates.get(0), ZoneOffset.UTC);
    String newest = Words.day(dates.get(dates.size() - 1), ZoneOffset.UTC);
    return builtIn
        + "; yours date from "
        + oldest
        + (oldest.equals(newest) ? "" : " to " + newest)
        + ".";
  }
}
