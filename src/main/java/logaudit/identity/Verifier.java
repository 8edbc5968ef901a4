package logaudit.identity;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import logaudit.base.Address;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.base.net.AddressRanges;
import logaudit.base.net.CdnRanges;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;
import org.jspecify.annotations.Nullable;

/** Gathers the evidence on who is really calling: address lists and, online, reverse DNS. */
public final class Verifier {
  /** The most callers that {@link #prepare} considers. Pass the busiest first. */
  public static final int MAX_CALLERS = 50_000;

  private static final Duration REFRESH_AFTER = Duration.ofDays(1);

  /**
   * What --verify may use.
   *
   * @param dnsServer null for the machine's own
   */
  public record Online(CacheFolder cache, @Nullable InetSocketAddress dnsServer) {}

  private final CrawlerTable table;
  private final @Nullable Map<String, AddressList> givenLists;
  private final @Nullable Online online;
  private final @Nullable AddressRanges cdns;
  private final Consumer<String> warnings;

  /**
   * Reads the user's files now, so that a mistake in them shows before a long log is read.
   *
   * @param ranges a folder of lists to use as they are, in place of the cached ones
   */
  public Verifier(
      CrawlerTable table,
      @Nullable Path ranges,
      @Nullable Online online,
      Consumer<String> warnings) {
    this.table = table;
    this.givenLists = ranges == null ? null : ListFolder.read(ranges, table, warnings);
    this.online = online;
    this.cdns = ranges == null && online == null ? null : CdnRanges.load(table.rulesDir());
    this.warnings = warnings;
  }

  /** Whether {@link #prepare} needs the log's callers. If not, give it none. */
  public boolean needsCallers() {
    return online != null;
  }

  public Identities prepare(List<ClaimSeen> callers) {
    if (cdns == null) {
      return Identities.UNCHECKED;
    }
    List<ClaimSeen> busiest = callers.subList(0, Math.min(callers.size(), MAX_CALLERS));
    Map<String, AddressList> lists = lists(busiest);
    List<String> notes = listNotes(lists);
    Map<Address, List<String>> hosts = new HashMap<>();
    Set<Address> open = new LinkedHashSet<>();
    if (online != null) {
      busiest.stream()
          .filter(seen -> needsDns(seen, lists, cdns))
          .forEach(seen -> open.add(seen.caller().address()));
      notes.add("Reverse DNS was checked for " + Words.count(open.size(), "address") + ".");
      hosts.putAll(lookUp(open, online));
      open.removeAll(hosts.keySet());
    }
    if (!open.isEmpty()) {
      String failure = "DNS gave no answer for " + Words.count(open.size(), "address");
      notes.add(failure + ", which count as unverifiable.");
      warnings.accept(failure + ". Run again, or name another server with --dns-server.");
    }
    if (callers.size() >= MAX_CALLERS) {
      notes.add("Only the " + Words.number(MAX_CALLERS) + " busiest addresses could be looked up.");
    }
    return new Identities(cdns, lists, hosts, open, Instant.now(), notes);
  }

  private Map<String, AddressList> lists(List<ClaimSeen> callers) {
    if (givenLists != null) {
      return givenLists;
    }
    Map<String, AddressList> lists = new TreeMap<>();
    if (online == null) {
      return lists;
    }
    CacheFolder cache = online.cache();
    List<Crawler> crawlers =
        callers.stream()
            .map(seen -> seen.caller().crawler())
            .distinct()
            .flatMap(name -> table.named(name).stream())
            .filter(crawler -> !crawler.rangeUrls().isEmpty())
            .toList();
    refresh(crawlers, cache);
    for (Crawler crawler : crawlers) {
      try {
        if (Files.exists(cache.listOf(crawler))) {
          lists.put(crawler.name(), ListFolder.readFile(cache.listOf(crawler)));
        }
      } catch (UserError damaged) {
        warnings.accept(damaged.getMessage() + " Run: logaudit crawlers update");
      }
    }
    return lists;
  }

  private void refresh(List<Crawler> crawlers, CacheFolder cache) {
    long freshSince = Instant.now().minus(REFRESH_AFTER).toEpochMilli();
    List<Crawler> stale =
        crawlers.stream()
            .filter(crawler -> cache.listOf(crawler).toFile().lastModified() < freshSince)
            .toList();
    for (ListUpdate update : ListUpdate.run(stale, cache)) {
      if (update.error() != null) {
        String effect = update.outcome() == ListUpdate.Outcome.KEPT ? " keeps its old" : " has no";
        warnings.accept(update.crawler() + effect + " address list: " + update.error());
      }
    }
  }

  private boolean needsDns(ClaimSeen seen, Map<String, AddressList> lists, AddressRanges proxies) {
    Address address = seen.caller().address();
    Crawler crawler = table.named(seen.caller().crawler()).orElse(null);
    if (crawler == null
        || !Identities.hasReverseDns(crawler, address)
        || Identities.isHidden(address)
        || proxies.contains(address)) {
      return false;
    }
    AddressList list = lists.get(crawler.name());
    return list == null
        || !list.ranges().contains(address)
        || !list.speaksFor(seen.firstMillis())
        || !list.speaksFor(seen.lastMillis());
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
      Map<Address, List<String>> found = new ReverseDns(with.dnsServer(), domains).lookUp(unknown);
      hosts.putAll(found);
      try {
        memory.remember(found);
      } catch (UserError unwritable) {
        warnings.accept("DNS answers were not saved: " + unwritable.getMessage());
      }
    }
    return hosts;
  }

  private static String days(AddressList list) {
    return list.dates().stream()
        .map(date -> Words.day(date, ZoneOffset.UTC))
        .distinct()
        .collect(Collectors.joining(", downloaded "));
  }

  private static List<String> listNotes(Map<String, AddressList> lists) {
    Map<String, List<String>> namesByDay = new LinkedHashMap<>();
    lists.forEach(
        (name, list) -> namesByDay.computeIfAbsent(days(list), day -> new ArrayList<>()).add(name));
    List<String> notes = new ArrayList<>();
    if (!lists.isEmpty()) {
      List<String> dates = new ArrayList<>();
      namesByDay.forEach((day, names) -> dates.add(Words.list(names, 3) + " of " + day));
      notes.add(
          "Address lists: "
              + String.join("; ", dates)
              + ". A list speaks only for requests within "
              + Words.duration(AddressList.REACH)
              + " of such a date.");
    }
    return notes;
  }
}
