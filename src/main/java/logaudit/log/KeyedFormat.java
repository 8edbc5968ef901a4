package logaudit.log;

import java.util.List;
import java.util.Set;

/** A format whose values have names. */
interface KeyedFormat extends Format {
  KeyNames vocabulary();

  /** The names that the file's head has. */
  List<String> keys();

  default Set<Field> fields() {
    return vocabulary().fields(keys());
  }

  default FieldValues values(LineBuilder builder) {
    return new FieldValues(builder, vocabulary(), fields());
  }
}
