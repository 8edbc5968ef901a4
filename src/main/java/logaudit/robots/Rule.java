package logaudit.robots;

import java.io.Serializable;

/**
 * An Allow or Disallow line that has a path.
 *
 * @param text as written, without its comment: "Disallow: /cart/"
 * @param path the pattern, with bytes outside ASCII percent-encoded
 */
public record Rule(int line, String text, boolean allow, String path) implements Serializable {}
