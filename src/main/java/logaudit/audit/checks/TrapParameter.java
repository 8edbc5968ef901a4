package logaudit.audit.checks;

import java.io.Serializable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logaudit.base.Mergeable;
import logaudit.base.TopList;

/** What crawlers fetched with one query parameter, in URLs that no rule closes. */
final class TrapParameter implements Mergeable<TrapParameter> {
  static final int MIN_URLS = 500;
  static final int URLS_PER_PAGE = 10;

  private static final long serialVersionUID = 1;
  private static final int URLS_PER_VALUE = 5;
  private static final int MAX_ALLOW_RULES = 5;

  /** Where browsers were served this share of the URLs, they are pages that people want. */
  private static final int WANTED_ONE_IN = 20;

  /** Blocking these would hide whatever is listed past the first page. */
  private static final Set<String> PAGING = Set.of("page", "p", "pg", "paged", "offset", "start");

  /** Their values look like ids, but are new for each visit. */
  private static final Pattern THROWAWAY =
      Pattern.compile(
          "(?i).*(sess(ion)?_?id|nonce).*|_|replytocom|rnd|rand(om)?|nocache|cb|ts|timestamp");

  /** A wiki or a shop names its real pages with these, in any words. */
  private static final Set<String> NAMING = Set.of("title", "id", "slug", "product", "article");

  private static final int DATE_LENGTH = "2026-01-31".length();

  final String name;
  final FewHashes values = new FewHashes();
  final FewHashes pages = new FewHashes();
  final BitSet crawlers = new BitSet();

  /** The paths of Allow rules that would beat a plain rule for it. */
  final TopList<String> allowedUnder = new TopList<>(MAX_ALLOW_RULES);

  final Cost all = new Cost();

  /** Of the URLs in which it comes first. No two parameters share these, so they add up. */
  final Cost leading = new Cost();

  long freeText;
  long wanted;
  boolean repeats;

  TrapParameter(String name) {
    this.name = name;
  }

  /** Few values, each met in many URLs. */
  boolean isFacet() {
    return multipliesPages()
        && !PAGING.contains(name.toLowerCase(Locale.ROOT))
        && values.size() > 1
        && !values.isFull()
        && all.urls >= MIN_URLS / 10
        && all.urls >= (long) URLS_PER_VALUE * values.size();
  }

  /** A catalogue's ids are endless too, but they are numbers or slugs, and people ask for them. */
  boolean isEndless() {
    return multipliesPages()
        && !NAMING.contains(name.toLowerCase(Locale.ROOT))
        && values.isFull()
        && (2 * freeText > all.urls || THROWAWAY.matcher(name).matches())
        && wanted * WANTED_ONE_IN < all.urls;
  }

  private boolean multipliesPages() {
    return !pages.isFull() && all.urls >= (long) URLS_PER_PAGE * pages.size();
  }

  /** Whether a value is a date, a URL, or words with a space or in another alphabet. */
  static boolean isFreeText(byte[] target, int from, int to) {
    if (to - from == DATE_LENGTH
        && target[from + 4] == '-'
        && target[from + 7] == '-'
        && Character.isDigit(target[from])) {
      return true;
    }
    for (int at = from; at < to; at++) {
      int escaped =
          target[at] == '%' && at + 2 < to
              ? Character.digit(target[at + 1], 16) * 16 + Character.digit(target[at + 2], 16)
              : target[at];
      if (escaped >= 0x80
          || escaped == ' '
          || escaped == '+'
          || escaped == ':'
          || (escaped == '/' && at == from)) {
        return true;
      }
    }
    return false;
  }

  List<String> rules() {
    return Stream.concat(Stream.of("/"), allowedUnder.items().stream())
        .flatMap(
            path ->
                Stream.of("?", "&")
                    .map(
                        lead ->
                            "Disallow: " + path.replaceFirst("\\*$", "") + "*" + lead + name + "="))
        .toList();
  }

  @Override
  public void merge(TrapParameter other) {
    values.addAll(other.values);
    pages.addAll(other.pages);
    crawlers.or(other.crawlers);
    allowedUnder.merge(other.allowedUnder);
    all.add(other.all);
    leading.add(other.leading);
    freeText += other.freeText;
    wanted += other.wanted;
    repeats |= other.repeats;
  }

  /** What some URLs cost the site. */
  static final class Cost implements Serializable {
    private static final long serialVersionUID = 1;
    long urls;
    long requests;
    long bytes;
    long serverErrors;

    void add(Cost other) {
      urls += other.urls;
      requests += other.requests;
      bytes += other.bytes;
      serverErrors += other.serverErrors;
    }

    void clear() {
      urls = 0;
      requests = 0;
      bytes = 0;
      serverErrors = 0;
    }
  }

  /** Counts distinct hashes exactly, up to the point where they are no longer few. */
  static final class FewHashes implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int LIMIT = 1_000;
    private final Set<Long> hashes = new HashSet<>();

    void add(long hash) {
      if (!isFull()) {
        hashes.add(hash);
      }
    }

    void addAll(FewHashes other) {
      other.hashes.forEach(this::add);
    }

    int size() {
      return hashes.size();
    }

    boolean isFull() {
      return hashes.size() == LIMIT;
    }
  }
}
