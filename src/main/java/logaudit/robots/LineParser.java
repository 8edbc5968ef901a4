package logaudit.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import logaudit.robots.RobotsLine.Field;

/** Splits a robots.txt into lines, as leniently as Google's parser does. */
final class LineParser {
  private static final byte[] BOM = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  /** Keys match by prefix. The first spelling is the right one. */
  private record Spellings(Field field, List<String> keys) {}

  private static final List<Spellings> FIELDS =
      List.of(
          new Spellings(Field.USER_AGENT, List.of("user-agent", "useragent", "user agent")),
          new Spellings(Field.ALLOW, List.of("allow")),
          new Spellings(
              Field.DISALLOW,
              List.of("disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw")),
          new Spellings(Field.SITEMAP, List.of("sitemap", "site-map")),
          new Spellings(Field.CRAWL_DELAY, List.of("crawl-delay")));

  private static final Set<String> EXTENSIONS =
      Set.of(
          "content-signal",
          "content-usage",
          "license",
          "clean-param",
          "host",
          "request-rate",
          "visit-time");

  private LineParser() {}

  static List<RobotsLine> parse(byte[] file) {
    int start = 0;
    while (start < Math.min(BOM.length, file.length) && file[start] == BOM[start]) {
      start++;
    }
    List<RobotsLine> lines = new ArrayList<>();
    while (start < file.length) {
      int end = start;
      while (end < file.length && file[end] != '\n' && file[end] != '\r') {
        end++;
      }
      lines.add(line(file, lines.size() + 1, start, end));
      boolean crlf = end + 1 < file.length && file[end] == '\r' && file[end + 1] == '\n';
      start = end + (crlf ? 2 : 1);
    }
    return List.copyOf(lines);
  }

  static RobotsLine line(byte[] file, int number, int start, int end) {
    // One char for each byte, so that a path in any encoding keeps its bytes.
    String raw = new String(file, start, end - start, ISO_8859_1);
    int comment = raw.indexOf('#');
    String content = trim(comment < 0 ? raw : raw.substring(0, comment));
    int colon = content.indexOf(':');
    int separator = colon >= 0 ? colon : gapBetweenTwoWords(content);
    if (separator <= 0) {
      Field field = content.isEmpty() ? Field.BLANK : Field.JUNK;
      return new RobotsLine(
          number, start, end, decode(raw), field, "", decode(content), false, null);
    }
    String key = decode(trim(content.substring(0, separator)));
    String value = trim(content.substring(separator + 1));
    String lowerKey = key.toLowerCase(Locale.ROOT);
    Field field =
        colon < 0 ? Field.JUNK : EXTENSIONS.contains(lowerKey) ? Field.EXTENSION : Field.OTHER;
    boolean misspelt = false;
    for (Spellings known : FIELDS) {
      for (String spelling : known.keys()) {
        if (lowerKey.startsWith(spelling)) {
          field = known.field();
          misspelt = colon < 0 || !lowerKey.equals(known.keys().get(0));
        }
      }
    }
    Rule rule =
        (field == Field.ALLOW || field == Field.DISALLOW) && !value.isEmpty()
            ? new Rule(number, decode(content), field == Field.ALLOW, Escapes.ascii(value))
            : null;
    return new RobotsLine(
        number, start, end, decode(raw), field, key, decode(value), misspelt, rule);
  }

  static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  private static int gapBetweenTwoWords(String content) {
    String spaced = content.replace('\t', ' ');
    int gap = spaced.indexOf(' ');
    return gap >= 0 && trim(spaced.substring(gap)).indexOf(' ') < 0 ? gap : -1;
  }

  // String.trim would also drop control characters, which crawlers keep.
  private static String trim(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (to > from && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  private static String decode(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }
}
