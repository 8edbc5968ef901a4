package logaudit.log.detect;

import java.util.List;
import logaudit.log.format.Format;

/**
 * One way to read a file.
 *
 * @param readings where the values allow more than one, the option that picks each; else empty
 */
record Candidate(Format format, List<String> readings) {
  Candidate(Format format) {
    this(format, List.of());
  }
}
