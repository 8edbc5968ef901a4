package logaudit.log.field;

import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Takes the named values of one entry after another. */
public interface EntrySink {
  void begin();

  /** The value must stay as it is until the entry is finished. */
  void put(@Nullable Binding binding, Slice value);

  ParseOutcome finish();

  /** Whether values mean what they would in a combined line, so that a reader may pass this by. */
  default boolean takesValuesAsWritten() {
    return false;
  }

  /** For JSON, where a vendor's stream can also hold start-up and build messages. */
  default ParseOutcome finishUnlessMessage() {
    return finish();
  }
}
