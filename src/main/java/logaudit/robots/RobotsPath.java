package logaudit.robots;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The one URL at which a site's robots.txt stands. */
public final class RobotsPath {
  public static final String PATH = "/robots.txt";
  private static final byte[] BYTES = PATH.getBytes(UTF_8);

  private RobotsPath() {}

  /** Whether a target is the file as crawlers ask for it. */
  public static boolean is(byte[] target, int from, int to) {
    return to - from == BYTES.length && Arrays.equals(target, from, to, BYTES, 0, BYTES.length);
  }

  public static boolean is(byte[] target) {
    return is(target, 0, target.length);
  }

  /** The same, with any query. */
  public static boolean isPathOf(byte[] target) {
    return (target.length > BYTES.length && target[BYTES.length] == '?')
        ? is(target, 0, BYTES.length)
        : is(target);
  }
}
