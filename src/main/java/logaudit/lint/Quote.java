package logaudit.lint;

import logaudit.robots.RobotsLine;
import org.apache.commons.lang3.StringUtils;

/** Text from the file, short enough for a finding's sentence. */
final class Quote {
  private static final int LONGEST = 70;

  private Quote() {}

  static String of(String text) {
    return '"' + clipped(text) + '"';
  }

  /** Without its comment. */
  static String of(RobotsLine line) {
    return of(StringUtils.substringBefore(line.text(), '#').strip());
  }

  static String clipped(String text) {
    return StringUtils.abbreviate(text, LONGEST);
  }
}
