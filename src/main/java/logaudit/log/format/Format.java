package logaudit.log.format;

import java.io.Serializable;
import java.util.List;
import logaudit.log.field.About;
import logaudit.log.field.ReadOptions;
import logaudit.log.io.LogText;
import logaudit.log.line.LogReader;
import org.jspecify.annotations.Nullable;

/** One way to write requests down, with all that a file's head told about it. */
public interface Format extends Serializable {

  About about();

  /** The layouts of a file's lines, without any envelope. */
  default List<? extends Format> layouts() {
    return List.of(this);
  }

  /** The layout that is tried first. */
  default Format main() {
    return layouts().get(0);
  }

  /** The format of these lines as --log-format takes it, where one can express it. */
  default @Nullable String logFormat() {
    return null;
  }

  /** What the report should say about a file in this format. */
  default List<String> notes(String file) {
    return List.of();
  }

  LogReader reader(LogText stream, ReadOptions options, long linesBefore);

  /** Any run of whole lines can be read without those before it. */
  boolean splittable();
}
