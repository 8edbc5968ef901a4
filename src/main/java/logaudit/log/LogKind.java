package logaudit.log;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was understood of files that are alike.
 *
 * @param format null for files that give no requests
 * @param place where in each line the layout is, if it is inside something else
 * @param logFormats the format string of each layout in the files, where one can express it
 * @param keys the keys or variables that each field is read from
 * @param problem why the first file cannot be read, and the remedy
 * @param rows the first file's first lines, by field
 * @param lacks the fields that no line has
 */
public record LogKind(
    List<String> files,
    @Nullable String format,
    @Nullable String place,
    List<String> logFormats,
    Map<String, List<String>> keys,
    @Nullable String problem,
    long lines,
    long unreadable,
    List<Map<String, String>> rows,
    List<Lack> lacks) {

  /** A field that is missing, and the setting that adds it. */
  public record Lack(String field, String remedy) {}
}
