package logaudit.robots;

import org.jspecify.annotations.Nullable;

/**
 * One line of a robots.txt.
 *
 * @param start its first byte in the file
 * @param end where its line break starts
 * @param text as written, comment included
 * @param key the field's name as written; empty when the line has none
 * @param value without comment and surrounding space
 * @param misspelt only a lenient parser reads it: its key is misspelt or it has no colon
 * @param rule null unless it is an Allow or Disallow with a path
 */
public record RobotsLine(
    int number,
    int start,
    int end,
    String text,
    Field field,
    String key,
    String value,
    boolean misspelt,
    @Nullable Rule rule) {

  /** What a crawler takes the line for. */
  public enum Field {
    USER_AGENT,
    ALLOW,
    DISALLOW,
    SITEMAP,
    CRAWL_DELAY,
    /** A field that some crawlers define and that forbids nothing, such as Content-Signal. */
    EXTENSION,
    /** Any other "key: value". */
    OTHER,
    /** Empty, or only a comment. */
    BLANK,
    /** Text that is no "key: value". */
    JUNK
  }

  /** Allow or Disallow, even an empty one. */
  public boolean isRule() {
    return field == Field.ALLOW || field == Field.DISALLOW;
  }

  /** For a User-agent line: "*", or its value up to the first character that no token has. */
  public String token() {
    if (value.startsWith("*") && (value.length() == 1 || LineParser.isSpace(value.charAt(1)))) {
      return "*";
    }
    int length = 0;
    while (length < value.length() && isTokenCharacter(value.charAt(length))) {
      length++;
    }
    return value.substring(0, length);
  }

  private static boolean isTokenCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_';
  }
}
