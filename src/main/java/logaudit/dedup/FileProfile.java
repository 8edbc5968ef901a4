package logaudit.dedup;

import java.io.Serializable;
import java.util.Map;
import java.util.regex.Pattern;
import logaudit.log.line.LogReader.Tier;

/**
 * What reading showed about one file.
 *
 * @param lastLine the number of its last line, readable or not
 * @param readable how many of its lines were readable
 * @param shapes how many lines were kept of each {@linkplain Lane#shapeOf shape}
 */
public record FileProfile(
    String name, String format, Tier tier, long lastLine, long readable, Map<Integer, Long> shapes)
    implements Serializable {

  private static final Pattern ROTATION =
      Pattern.compile("([._-]\\d+)?(\\.(gz|zst|zstd|bz2|xz))?$");
  private static final Pattern DATE_OR_ID =
      Pattern.compile(
          "[._-]?(\\d{4}([-/_]\\d\\d){2,}|\\d{6,}(T\\d+Z?)?|(?<=[._-])(?=[a-zA-Z]*\\d)[a-zA-Z0-9]{8,}(?=[._-]|$))");

  /** The name without what rotation adds, so that the files of one log are studied together. */
  public String log() {
    return ROTATION.matcher(DATE_OR_ID.matcher(name).replaceAll("")).replaceFirst("");
  }

  public long kept() {
    return shapes.values().stream().mapToLong(Long::longValue).sum();
  }
}
