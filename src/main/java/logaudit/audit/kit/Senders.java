package logaudit.audit.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import logaudit.base.FileType;
import logaudit.base.Hashes;
import logaudit.base.Hosts;
import logaudit.base.Targets;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import logaudit.ingest.Needs;
import logaudit.log.line.Extra;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/**
 * Tells which operator's product sent a visit, by rules/senders.csv. It sees every page that a
 * browser asks for, so it works on bytes and their hashes.
 */
public final class Senders implements Needs.Digest {
  private static final long serialVersionUID = 1;
  private static final long TAG = Hashes.of("utm_source");

  /** Stands for any country's ending, as in google.co.uk. */
  private static final String ANY_COUNTRY = ".*";

  private final List<String> operators = new ArrayList<>();
  private final Map<Long, Integer> byHost = new HashMap<>();
  private final Map<Long, Integer> byNameInAnyCountry = new HashMap<>();
  private final Map<String, Integer> byTag = new HashMap<>();
  private final Set<Long> adClicks = new HashSet<>();

  public Senders(@Nullable Path rulesDir) {
    for (CsvRow row : RuleFiles.read("senders.csv", rulesDir, "operator")) {
      if (row.get("operator").isEmpty()) {
        throw row.error("the row has no operator. Give it one, as the crawler table spells it.");
      }
      operators.add(row.get("operator"));
      for (String text : row.words("hosts")) {
        byte[] host = Hosts.normalise(text).getBytes(UTF_8);
        boolean anyCountry = text.endsWith(ANY_COUNTRY);
        int end = host.length - (anyCountry ? ANY_COUNTRY.length() : 0);
        (anyCountry ? byNameInAnyCountry : byHost)
            .put(Hashes.of(host, afterSubdomain(host, 0, end), end), operators.size());
      }
      row.words("tags").forEach(tag -> byTag.put(tag.toLowerCase(Locale.ROOT), operators.size()));
      row.words("ad_clicks").forEach(name -> adClicks.add(Hashes.of(name)));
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
    int sender = line.hasReferer ? byReferer(line.extra(Extra.REFERER)) : 0;
    byte[] target = line.target.bytes;
    int to = line.target.to;
    for (int from = Targets.pathEnd(target, line.target.from, to) + 1; from < to; ) {
      int end = Targets.find(target, '&', from, to);
      int equalsSign = Targets.find(target, '=', from, end);
      long name = Hashes.of(target, from, equalsSign);
      // The site paid for that click, so it is nothing that the operator gave back.
      if (sender != 0 && adClicks.contains(name)) {
        return 0;
      }
      if (name == TAG && equalsSign < end) {
        sender =
            byTag.getOrDefault(
                new String(target, equalsSign + 1, end - equalsSign - 1, UTF_8)
                    .toLowerCase(Locale.ROOT),
                sender);
      }
      from = end + 1;
    }
    return sender;
  }

  /** Browsers write a referer's host in lower case, and without the usual port. */
  private int byReferer(Slice referer) {
    byte[] bytes = referer.bytes;
    int slash = Targets.find(bytes, '/', referer.from, referer.to);
    // Some logs keep only the host.
    int start = slash + 1 < referer.to && bytes[slash + 1] == '/' ? slash + 2 : referer.from;
    int to = Targets.find(bytes, '/', start, referer.to);
    to = Targets.pathEnd(bytes, start, to);
    int from = afterSubdomain(bytes, start, to);
    Integer sender = byHost.get(Hashes.of(bytes, from, to));
    int dot = Targets.find(bytes, '.', from, to);
    return sender != null
        ? sender
        : isCountry(bytes, dot, to)
            ? byNameInAnyCountry.getOrDefault(Hashes.of(bytes, from, dot), 0)
            : 0;
  }

  private static int afterSubdomain(byte[] host, int from, int to) {
    return from
        + (startsWith(host, from, to, "www.")
            ? "www.".length()
            : startsWith(host, from, to, "m.") ? "m.".length() : 0);
  }

  /** .com, .de, .co.uk or .com.au. */
  private static boolean isCountry(byte[] host, int from, int to) {
    return switch (to - from) {
      case 3 -> true;
      case 4 -> startsWith(host, from, to, ".com");
      case 6 -> startsWith(host, from, to, ".co.");
      case 7 -> startsWith(host, from, to, ".com.");
      default -> false;
    };
  }

  private static boolean startsWith(byte[] bytes, int from, int to, String ascii) {
    int at = 0;
    while (at < ascii.length() && from + at < to && bytes[from + at] == ascii.charAt(at)) {
      at++;
    }
    return at == ascii.length();
  }
}
