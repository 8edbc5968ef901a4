package logaudit.nightly.collect;

import java.util.regex.Pattern;

/** What a file's name says about rotation. No count depends on it. */
final class LogNames {
  private static final Pattern ROTATION =
      Pattern.compile("([._-]\\d+)?(\\.(gz|zst|zstd|bz2|xz))?$");
  private static final Pattern DATE_OR_ID =
      Pattern.compile(
          "[._-]?(\\d{4}([-/_]\\d\\d){2,}|\\d{6,}(T\\d+Z?)?|(?<=[._-])(?=[a-zA-Z]*\\d)[a-zA-Z0-9]{8,}(?=[._-]|$))");

  private LogNames() {}

  /** The name without the number, date, id or compression suffix that rotation adds. */
  static String unrotated(String name) {
    return ROTATION.matcher(DATE_OR_ID.matcher(name).replaceAll("")).replaceFirst("");
  }
}
