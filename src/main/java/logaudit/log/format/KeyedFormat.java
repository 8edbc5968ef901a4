package logaudit.log.format;

import java.util.List;
import java.util.Set;
import logaudit.log.field.Field;
import logaudit.log.field.FieldValues;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;

/** A format whose values have names. */
public interface KeyedFormat extends Format {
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
