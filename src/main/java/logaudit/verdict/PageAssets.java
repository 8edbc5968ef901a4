package logaudit.verdict;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Pattern;

/** The icons, scripts and styles that some crawlers fetch for an allowed page. Case is ignored. */
public final class PageAssets {
  public static final List<String> EXTENSIONS = List.of("css", "js", "mjs", "ico");

  /** How the names of icon files start. */
  public static final List<String> ICONS = List.of("favicon", "apple-touch-icon");

  private static final Pattern ASSET =
      Pattern.compile(
          "(?i)[^?]*(\\.("
              + String.join("|", EXTENSIONS)
              + ")|/("
              + String.join("|", ICONS)
              + ")[^/?]{0,40})(\\?|$)");

  private PageAssets() {}

  static boolean include(byte[] target) {
    return ASSET.matcher(new String(target, ISO_8859_1)).lookingAt();
  }
}
