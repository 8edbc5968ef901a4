package logaudit.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Objects;
import logaudit.base.Hashes;
import logaudit.crawler.Claim;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;
import logaudit.log.line.Slice;

/** A user agent, classified once. */
final class Agent {
  private static final int MAX_NAME_LENGTH = 512;

  final long hash;
  final long fingerprint;

  /** Its number among the {@link KnownHeaders}, which a record holds in place of its text. */
  final int number;

  /** An index in the crawler table, Roster.PERSON or Roster.UNLISTED. */
  final int claim;

  /** What an unlisted bot is known by; see {@link Roster#UNLISTED}. */
  final String name;

  final byte[] nameBytes;

  /** What its header says of its role, as a record's flags. */
  final int flags;

  Agent(
      Slice text,
      long fingerprint,
      CrawlerTable table,
      Map<String, Integer> indexByName,
      KnownHeaders known) {
    hash = Hashes.of(text.bytes, text.from, text.to);
    this.fingerprint = fingerprint;
    String header = text.toString();
    number = known.offer(hash, header);
    Claim claimed = table.classify(header);
    Crawler crawler = claimed.crawler();
    boolean browser = claimed.kind() == Claim.Kind.PERSON && isBrowser(header);
    flags =
        browser
            ? 0
            : claimed.nature() == Claim.Nature.TOOL
                ? LineRecord.TOOL
                : claimed.nature() == Claim.Nature.SERVICE ? LineRecord.SERVICE : 0;

    if (claimed.kind() == Claim.Kind.PERSON) {
      claim = Roster.PERSON;
      name = "";
    } else if (crawler == null) {
      claim = Roster.UNLISTED;
      name = Roster.UNNAMED_MARK + header.substring(0, Math.min(header.length(), MAX_NAME_LENGTH));
    } else {
      claim =
          crawler.known()
              ? Objects.requireNonNull(indexByName.get(crawler.name()))
              : Roster.UNLISTED;
      name = crawler.known() ? "" : crawler.name();
    }
    nameBytes = name.getBytes(UTF_8);
  }

  private static boolean isBrowser(String header) {
    for (String app : Claim.APPS) {
      if (header.contains(app) && (header.contains(app + "/") || header.contains(app + " "))) {
        return false;
      }
    }
    return header.startsWith("Mozilla/") || header.startsWith("Opera/");
  }
}
