package logaudit.log.format;

import java.util.List;
import java.util.Set;
import logaudit.log.field.EntrySink;
import logaudit.log.field.Field;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;

/** A format whose values have names. */
public interface KeyedFormat extends Format {
  /** The key of the text before a line's JSON or first pair. */
  String PREFIX = "line prefix";

  /** The key of the time that such text starts with. */
  String PREFIX_TIME = "line prefix time";

  KeyNames vocabulary();

  /** The names that the file's head has. */
  List<String> keys();

  /** The same syntax, with other meanings for its keys. */
  KeyedFormat with(KeyNames vocabulary);

  default Set<Field> fields() {
    return vocabulary().fields(keys());
  }

  default EntrySink values(LineBuilder builder) {
    return builder.entries(vocabulary(), keys());
  }
}
