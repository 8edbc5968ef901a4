package logaudit.trap;

import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The crawled URLs of one host that vary in one place.
 *
 * @param pattern see {@link Variation#pattern}
 * @param values how many different ones it takes, counted up to {@link #ENDLESS}
 * @param look that of most values, or else PLAIN
 * @param onePage nearly all were answered with the same number of bytes
 */
record Family(
    int host,
    String pattern,
    long urls,
    long pages,
    int values,
    Variation.Look look,
    boolean onePage,
    boolean repeats)
    implements Serializable {
  /** Fewer URLs waste little of any crawler's time. */
  static final int MIN_URLS = 500;

  /** No menu or filter offers this many choices. */
  static final int ENDLESS = 250;

  /** A filter's rarer choices belong to its trap too. */
  static final int MIN_URLS_OF_FILTER = 50;

  static final int URLS_PER_PAGE = 5;

  /** One script serves a whole catalogue. So many pages are real ones, each with its versions. */
  private static final int MANY_PAGES = 20;

  private static final Pattern AROUND_NAME = Pattern.compile("^(/\\*)?/|[/=]$");

  /** Closing these would hide whatever is listed past the first page. */
  private static final Pattern PAGING = Pattern.compile("(?i)page|p|pg|paged|offset|start");

  /** A wiki or a shop names its real pages with these, in any words. */
  private static final Pattern NAMING = Pattern.compile("(?i)title|id|slug|product|article");

  /** Their values look like ids, but are new for each visit or each edit. */
  private static final Pattern VARYING =
      Pattern.compile(
          "(?i).*(sess(ion)?_?id|nonce).*|_|replytocom|rnd|rand(om)?|nocache|cb|ts|timestamp|oldid|diff|rev(ision)?|commits?");

  boolean isParameter() {
    return pattern.endsWith("=");
  }

  private boolean isNamed(Pattern names) {
    return names.matcher(AROUND_NAME.matcher(pattern).replaceAll("")).matches();
  }

  private boolean multiplies() {
    return urls >= URLS_PER_PAGE * pages;
  }

  /** Few values, each met in many URLs. It takes several such to make a trap. */
  boolean isFilter() {
    return isParameter()
        && multiplies()
        && !isNamed(PAGING)
        && !isNamed(NAMING)
        && values > 1
        && values < ENDLESS
        && urls >= (long) URLS_PER_PAGE * values;
  }

  /** The values show by themselves that they pick no content. A catalogue's ids do not. */
  boolean isPlainlyEndless() {
    if (urls < MIN_URLS) {
      return false;
    }
    boolean machines = look == Variation.Look.HASH || look == Variation.Look.LOOP;
    boolean noIds = !isNamed(NAMING) && (look != Variation.Look.PLAIN || onePage);
    return (isNamed(VARYING) && (machines || values == ENDLESS))
        || (multiplies() && (machines || (values == ENDLESS && noIds)));
  }

  /**
   * Its values may be ids, and only people can tell: many pages have many each, as versions or as a
   * category's items, or they all get one page.
   */
  boolean mayBeEndless() {
    return urls >= MIN_URLS
        && multiplies()
        && values == ENDLESS
        && (onePage || (pages >= MANY_PAGES && !isNamed(NAMING) && !isNamed(PAGING)));
  }

  /** Spam hangs keywords or random numbers on a few pages. */
  boolean mayBeSpam() {
    return values == ENDLESS
        && pages < MANY_PAGES
        && !isNamed(VARYING)
        && !isNamed(PAGING)
        && (look == Variation.Look.WORDS || (look == Variation.Look.PLAIN && onePage));
  }

  /** The shortest first. */
  List<Closing> closings() {
    if (isParameter()) {
      return List.of(new Closing(List.of("/*?" + pattern, "/*&" + pattern)));
    }
    Closing whole = new Closing(List.of(pattern));
    Closing byDigit =
        new Closing(
            (look == Variation.Look.HASH ? "0123456789abcdef" : "0123456789")
                .chars()
                .mapToObj(digit -> pattern + (char) digit)
                .toList());
    return look == Variation.Look.LOOP
        ? List.of(whole)
        : pattern.equals("/") ? List.of(byDigit) : List.of(whole, byDigit);
  }

  /** What makes its URLs, as in "endless values of". */
  String cause() {
    return isFilter()
        ? "combinations of"
        : look == Variation.Look.LOOP
            ? "paths that repeat"
            : (look == Variation.Look.HASH ? "hashes" : "endless values")
                + (isParameter() ? " of" : " after");
  }

  /** The parameter or folder, as in "view=". */
  String place() {
    return pattern.replaceFirst("^/\\*", "").replaceFirst("^(/[^/]*/).*", "$1");
  }
}
