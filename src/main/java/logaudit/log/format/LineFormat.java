package logaudit.log.format;

import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadOptions;
import logaudit.log.io.LogText;
import logaudit.log.line.LogReader;
import org.jspecify.annotations.Nullable;

/** A format with one entry on each line. */
public interface LineFormat extends Format {
  /** Serves one thread at a time. */
  interface Parser {
    /** Fills the builder's line from text that is not blank and has no line break. */
    ParseOutcome parse(byte[] bytes, int from, int to);

    /** How most of its lines look, if it can say. */
    default @Nullable PlainLayout plain() {
      return null;
    }
  }

  Parser parser(LineBuilder builder);

  /** The format of the lines that follow this one, which starts with '#'. */
  default LineFormat after(byte[] bytes, int from, int to) {
    return this;
  }

  @Override
  default LogReader reader(LogText stream, ReadOptions options, long linesBefore) {
    return new LineReader(stream, this, options, linesBefore);
  }

  @Override
  default boolean splittable() {
    return true;
  }
}
