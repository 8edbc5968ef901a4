package logaudit.log.field;

import java.io.Serializable;
import java.util.Locale;
import logaudit.log.line.Slice;

/** A test of one value, written KEY=START, KEY=*PART or KEY!=START. Case does not matter. */
record Condition(Field field, String key, boolean negated, String text) implements Serializable {
  static Condition parse(Field field, String written) {
    int equals = written.indexOf('=');
    boolean negated = written.startsWith("!=", equals - 1);
    String key = written.substring(0, negated ? equals - 1 : equals);
    return new Condition(
        field, key, negated, written.substring(equals + 1).toLowerCase(Locale.ROOT));
  }

  boolean isMetBy(Slice value) {
    String lower = value.toString().toLowerCase(Locale.ROOT);
    return negated
        != (text.startsWith("*") ? lower.contains(text.substring(1)) : lower.startsWith(text));
  }
}
