package logaudit.judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.regex.Pattern;
import logaudit.base.FileType;
import logaudit.base.Hashes;
import logaudit.base.KeyText;
import logaudit.base.QueryTerms;
import logaudit.base.Targets;
import logaudit.crawler.UrlKind;
import logaudit.dedup.Line;
import logaudit.ingest.Senders;
import org.jspecify.annotations.Nullable;

/** The URL of the requests at hand. Each part is worked out once, when it is first asked for. */
public final class Url {
  /** Sections and parameters that agree this far count as one. */
  private static final int MAX_PART_LENGTH = 200;

  private static final int NAME_BITS = 10;

  private static final int NO_CONTENT =
      UrlKind.ASSET.bit | UrlKind.ROBOTS_TXT.bit | UrlKind.FEED.bit;

  private static final Pattern CAMPAIGN_TAG =
      Pattern.compile(
          "(?i)utm_.*|\\w{1,4}clid|[gw]braid|gad_source|srsltid|igsh(id)?|mc_[ce]id|_hsenc|li_fat_id|epik|etext|_openstat");

  /** A parameter's name, with what it says of a visit. A site has few, on very many URLs. */
  private record Name(
      KeyText text, boolean campaign, boolean adClick, boolean source, boolean medium) {}

  private record Hashed(long fingerprint, long hash) {}

  /** Path and query. All the requests of a URL share one array. */
  public byte[] text = {};

  public long hash;

  private final Senders senders;
  private final QueryTerms terms = new QueryTerms();
  private final KeyText section = new KeyText();
  private final KeyText scratch = new KeyText();
  private final @Nullable Name[] knownNames = new Name[1 << NAME_BITS];
  private final @Nullable Hashed[] knownSections = new Hashed[1 << 8];
  private final Name[] names = new Name[QueryTerms.MAX_TERMS];

  private int kinds;
  private int pathEnd;
  private boolean sectionKnown;
  private boolean termsKnown;

  Url(Senders senders) {
    this.senders = senders;
  }

  void set(Line line) {
    text = line.target;
    hash = line.url;
    kinds = line.kinds;
    pathEnd = -1;
    sectionKnown = false;
    termsKnown = false;
  }

  public boolean is(UrlKind kind) {
    return (kinds & kind.bit) != 0;
  }

  /** It is no asset, robots.txt, sitemap or feed. */
  public boolean isContent() {
    return (kinds & NO_CONTENT) == 0;
  }

  /** Where the query's ? stands, or the length. */
  public int pathEnd() {
    if (pathEnd < 0) {
      pathEnd = Targets.pathEnd(text, 0, text.length);
    }
    return pathEnd;
  }

  public boolean hasQuery() {
    return pathEnd() < text.length;
  }

  public FileType type() {
    return is(UrlKind.FILE) ? FileType.ofPath(text, 0, pathEnd()) : FileType.PAGE;
  }

  /** The first folder, such as /shop/, or / for a file at the top. */
  public KeyText section() {
    if (!sectionKnown) {
      sectionKnown = true;
      section.set(text, 0, Math.min(MAX_PART_LENGTH, Targets.sectionEnd(text, 0, text.length)));
    }
    return section;
  }

  /** A hash of the section that stays the same in every release. */
  public long sectionHash() {
    KeyText now = section();
    int slot = (int) (now.fingerprint >>> (Long.SIZE - Byte.SIZE));
    Hashed known = knownSections[slot];
    if (known == null || known.fingerprint != now.fingerprint) {
      known = new Hashed(now.fingerprint, Hashes.of(text, 0, now.to));
      knownSections[slot] = known;
    }
    return known.hash;
  }

  public QueryTerms terms() {
    if (!termsKnown) {
      termsKnown = true;
      terms.read(text, pathEnd(), text.length);
      for (int term = 0; term < terms.size(); term++) {
        names[term] = nameAt(terms.start(term), terms.equalsSign(term));
      }
    }
    return terms;
  }

  private Name nameAt(int from, int to) {
    scratch.set(text, from, Math.min(to, from + MAX_PART_LENGTH));
    int slot = (int) (scratch.fingerprint >>> -NAME_BITS);
    Name name = knownNames[slot];
    if (name != null && name.text.fingerprint != scratch.fingerprint) {
      // Two common names that shared one slot would each be worked out again for every URL.
      slot = (int) (scratch.fingerprint >>> Integer.SIZE) & (knownNames.length - 1);
      name = knownNames[slot];
    }
    if (name == null || name.text.fingerprint != scratch.fingerprint) {
      String word = new String(text, from, scratch.to - from, ISO_8859_1);
      name =
          new Name(
              new KeyText(),
              CAMPAIGN_TAG.matcher(word).matches(),
              senders.isAdClick(word),
              word.equals("utm_source"),
              word.equals("utm_medium"));
      name.text.set(scratch.copy());
      knownNames[slot] = name;
    }
    return name;
  }

  /** The name of one of its {@link #terms}. */
  public KeyText name(int term) {
    return names[term].text;
  }

  /** An earlier term has the same name. */
  public boolean repeatsName(int term) {
    for (int earlier = 0; earlier < term; earlier++) {
      if (names[earlier].text.fingerprint == names[term].text.fingerprint) {
        return true;
      }
    }
    return false;
  }

  /** It has a click id or a campaign's tag. */
  public boolean isCampaign() {
    for (int term = terms().size() - 1; term >= 0; term--) {
      if (names[term].campaign) {
        return true;
      }
    }
    return false;
  }

  /** The product that sent a visitor here, given the one that the referer names. 0 for an ad. */
  int sender(int byReferer) {
    int sender = byReferer;
    for (int term = 0; term < terms().size(); term++) {
      if (names[term].adClick
          || (names[term].medium
              && senders.isAdClick(
                  new String(text, terms.start(term), terms.end(term) - terms.start(term), UTF_8)
                      .toLowerCase(Locale.ROOT)))) {
        return 0;
      }
      int value = terms.equalsSign(term) + 1;
      if (names[term].source && value < terms.end(term)) {
        int tagged = senders.byTag(new String(text, value, terms.end(term) - value, UTF_8));
        sender = tagged == 0 ? sender : tagged;
      }
    }
    return sender;
  }
}
