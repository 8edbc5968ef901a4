package logaudit.log.format;

import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadOptions;
import logaudit.log.io.LogText;
import logaudit.log.line.LogReader;
import org.jspecify.annotations.Nullable;

/** A format whose entries can span lines, so that it is read in order, by one thread at a time. */
public interface RecordFormat extends KeyedFormat {
  interface Entries {
    /** Fills the builder's line from the next entry. Returns null at the end. */
    @Nullable ParseOutcome next();

    /** Where the last entry starts. No two entries share a number. */
    long number();
  }

  Entries entries(LogText stream, LineBuilder builder);

  @Override
  default LogReader reader(LogText stream, ReadOptions options, long linesBefore) {
    return new RecordReader(stream, this, options);
  }

  @Override
  default boolean splittable() {
    return false;
  }
}
