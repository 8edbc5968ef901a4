package logaudit.log.format;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import logaudit.base.UserError;
import logaudit.log.field.About;
import logaudit.log.field.Field;
import logaudit.log.field.FieldValues;
import logaudit.log.field.FormatRow;
import logaudit.log.field.FormatTable;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ReadSettings;
import ua_parser.Parser;

/**
 * Lines laid out by a format string: the user's, a row of the format table, or an inferred one.
 *
 * @param inferred nobody vouches for it, so each line's values are checked more closely
 */
public record PatternFormat(KeyNames vocabulary, String text, List<Part> parts, boolean inferred)
    implements LineFormat, KeyedFormat {
  /**
   * A variable and the text that follows it.
   *
   * @param shape the punctuation that the value is known to hold
   */
  record Part(String key, String shape, String following) implements Serializable {}

  public static PatternFormat ofRow(FormatRow row, ReadSettings settings) {
    return new PatternFormat(
        FormatTable.vocabulary(row.format(), settings),
        row.value(),
        PatternSyntax.parts(row.value()),
        false);
  }

  public static PatternFormat inferred(String text, KeyNames names) {
    return new PatternFormat(names, text, PatternSyntax.parts(text), true);
  }

  public static PatternFormat ofOption(String configured, ReadSettings settings) {
    var format =
        new PatternFormat(
            FormatTable.vocabulary(FormatTable.USUAL, settings),
            configured,
            PatternSyntax.parts(configured),
            false);
    Set<Field> fields = format.fields();
    if (format.parts.size() == 1) {
      throw new UserError(
          "--log-format has no variable, such as $request. Give the server's own string, in single"
              + " quotes so that the shell leaves it alone.");
    }
    String lacking =
        !FieldValues.hasTime(fields)
            ? "time ($time_local or %t)"
            : !FieldValues.hasTarget(fields)
                ? "request ($request or %r)"
                : fields.contains(Field.AGENT)
                    ? ""
                    : "user agent ($http_user_agent or %{User-Agent}i)";
    if (!lacking.isEmpty()) {
      throw new UserError("--log-format has no " + lacking + ". The server must log it.");
    }
    return format;
  }

  @Override
  public List<String> keys() {
    return parts.stream().map(Part::key).toList();
  }

  @Override
  public PatternFormat with(KeyNames names) {
    return new PatternFormat(names, text, parts, inferred);
  }

  @Override
  public About about() {
    return vocabulary.about(inferred ? "inferred" : "--log-format");
  }

  @Override
  public String logFormat() {
    return text;
  }

  @Override
  public Parser parser(LineBuilder builder) {
    return new PatternParser(this, builder);
  }
}
