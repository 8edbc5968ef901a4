package logaudit.audit.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import logaudit.base.FileType;
import logaudit.base.Hosts;
import logaudit.base.Targets;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import logaudit.ingest.Needs;
import logaudit.log.line.Extra;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Tells which operator's product sent a visit, by rules/senders.csv. */
public final class Senders implements Needs.Digest {
  private static final long serialVersionUID = 1;
  private static final String TAG = "utm_source";

  /** Stands for any country's ending, as in google.co.uk. */
  private static final String ANY_COUNTRY = ".*";

  private static final Pattern COUNTRY = Pattern.compile("\\.(com|(com?\\.)?[a-z]{2})$");
  private static final Pattern SUBDOMAIN = Pattern.compile("^(www|m)\\.");
  private static final int MAX_HOST_LENGTH = 64;

  private final List<String> operators = new ArrayList<>();
  private final Map<String, Integer> byHost = new HashMap<>();
  private final Map<String, Integer> byTag = new HashMap<>();
  private final Set<String> adClicks = new HashSet<>();

  /** Most referers are the site's own, and the first letters of their host rule them out. */
  private final BitSet hostStarts = new BitSet();

  public Senders(@Nullable Path rulesDir) {
    for (CsvRow row : RuleFiles.read("senders.csv", rulesDir, "operator")) {
      if (row.get("operator").isEmpty()) {
        throw row.error("the row has no operator. Give it one, as the crawler table spells it.");
      }
      operators.add(row.get("operator"));
      for (String text : row.words("hosts")) {
        String host = SUBDOMAIN.matcher(Hosts.normalise(text)).replaceFirst("");
        byHost.put(host, operators.size());
        hostStarts.set(startOf(host.getBytes(UTF_8), 0, host.length()));
      }
      row.words("tags").forEach(tag -> byTag.put(tag.toLowerCase(Locale.ROOT), operators.size()));
      adClicks.addAll(row.words("ad_clicks"));
    }
  }

  /** The operator that a digest other than 0 stands for. */
  public String operator(long digest) {
    return operators.get((int) digest - 1);
  }

  @Override
  public long of(LogLine line, FileType type) {
    if (type.isAsset()) {
      return 0;
    }
    int sender = byReferer(line.extra(Extra.REFERER));
    Slice target = line.target;
    int query = Targets.pathEnd(target.bytes, target.from, target.to);
    // Only a query with an underscore can hold the tag.
    if (query == target.to
        || (sender == 0 && Targets.find(target.bytes, '_', query, target.to) == target.to)) {
      return sender;
    }
    for (String term :
        new String(target.bytes, query + 1, target.to - query - 1, ISO_8859_1).split("&", -1)) {
      String[] parts = term.split("=", 2);
      // The site paid for that click, so it is nothing that the operator gave back.
      if (adClicks.contains(parts[0])) {
        return 0;
      }
      if (parts.length == 2 && parts[0].equals(TAG)) {
        sender = byTag.getOrDefault(parts[1].toLowerCase(Locale.ROOT), sender);
      }
    }
    return sender;
  }

  private int byReferer(Slice referer) {
    byte[] bytes = referer.bytes;
    int from = Targets.find(bytes, '/', referer.from, referer.to) + 2;
    // Some logs keep only the referer's host.
    from = from < referer.to && bytes[from - 1] == '/' ? from : referer.from;
    int to = Math.min(referer.to, from + MAX_HOST_LENGTH);
    int dot = Targets.find(bytes, '.', from, to);
    if (dot == to
        || !(hostStarts.get(startOf(bytes, from, to))
            || (dot - from <= "www".length() && hostStarts.get(startOf(bytes, dot + 1, to))))) {
      return 0;
    }
    String host =
        SUBDOMAIN
            .matcher(Hosts.normalise(new String(bytes, from, to - from, ISO_8859_1)))
            .replaceFirst("");
    Integer sender = byHost.get(host);
    return sender != null
        ? sender
        : byHost.getOrDefault(COUNTRY.matcher(host).replaceFirst(ANY_COUNTRY), 0);
  }

  /** The first four letters as a small number, whatever their case. */
  private static int startOf(byte[] host, int from, int to) {
    int start = 0;
    for (int at = from; at < Math.min(to, from + 4); at++) {
      start = 31 * start + (host[at] & 0x1f);
    }
    return start & 0xffff;
  }
}
