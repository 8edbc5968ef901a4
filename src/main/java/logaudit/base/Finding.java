package logaudit.base;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Something that the site's owner should know.
 *
 * @param line the line of robots.txt, where one applies
 * @param message what was seen, and its effect
 * @param remedy what to do about it
 */
public record Finding(
    FindingCode code,
    Severity severity,
    @Nullable String crawler,
    @Nullable Integer line,
    String message,
    String remedy)
    implements Serializable {

  /** Gravest first. */
  public enum Severity {
    ERROR,
    WARNING,
    INFO
  }
}
