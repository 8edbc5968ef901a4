package logaudit.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logaudit.robots.RobotsLine.Field;

/** Signs that a file is something else than a robots.txt that crawlers can read. */
public enum WrongContent {
  HTML(
      "is an HTML page with no User-agent line, not a robots.txt",
      "Give the plain text that the site serves at /robots.txt."),
  MARKUP(
      "is XML or other markup with no User-agent line, not a robots.txt",
      "Give the plain text that the site serves at /robots.txt."),
  ACCESS_LOG(
      "looks like an access log, not a robots.txt",
      "Are the arguments swapped? Write: logaudit access.log --robots robots.txt"),
  BINARY(
      "is a compressed or binary file, not a robots.txt",
      "Are the arguments swapped? Write: logaudit access.log.gz --robots robots.txt"),
  UTF_16(
      "is saved as UTF-16, from which crawlers read no rules",
      "Save it as UTF-8, and check that the site does not serve it this way."),
  OTHER_TEXT(
      "has no robots.txt line, such as User-agent or Disallow",
      "Check that it is the right file, and that the arguments are not swapped.");

  private static final int SAMPLE = 8192;

  private final String problem;
  private final String remedy;

  WrongContent(String problem, String remedy) {
    this.problem = problem;
    this.remedy = remedy;
  }

  /** Follows the file's name in a sentence. */
  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }

  /** Empty for a file with a User-agent line: crawlers use it whatever else it holds. */
  public static Optional<WrongContent> of(RobotsFile file) {
    if (file.has(Field.USER_AGENT)) {
      return Optional.empty();
    }
    String start = new String(file.bytes(), 0, Math.min(file.size(), SAMPLE), ISO_8859_1);
    if (has(start, "\\A(\\xff\\xfe|\\xfe\\xff|\\x00?([\\s!-~]\\x00){4})")) {
      return Optional.of(UTF_16);
    }
    if (has(start, "\\A(\\x1f\\x8b|BZh\\d|PK\\x03\\x04|\\x28\\xb5\\x2f\\xfd)|\\x00")) {
      return Optional.of(BINARY);
    }
    if (has(start, "(?im)^[^#\\n]*<(!doctype html|html|head|body)\\b")) {
      return Optional.of(HTML);
    }
    if (has(start, "\\A(\\xef\\xbb\\xbf)?\\s*<")) {
      return Optional.of(MARKUP);
    }
    boolean log =
        has(start, "(?m)^#Fields:|^[^#\\n]*(\\b(GET|HEAD|POST)\\b|\\d\\d:\\d\\d:\\d\\d.*HTTP/\\d)");
    if (log) {
      return Optional.of(ACCESS_LOG);
    }
    boolean known =
        Stream.of(Field.ALLOW, Field.DISALLOW, Field.SITEMAP, Field.CRAWL_DELAY, Field.EXTENSION)
            .anyMatch(file::has);
    return !known && (file.has(Field.OTHER) || file.has(Field.JUNK))
        ? Optional.of(OTHER_TEXT)
        : Optional.empty();
  }

  private static boolean has(String text, String regex) {
    return Pattern.compile(regex).matcher(text).find();
  }
}
