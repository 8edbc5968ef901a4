package logaudit.log.format;

import java.io.Serializable;
import logaudit.log.line.Slice;

/** Takes a server's line out of what a log collector wrapped around it. */
public interface Envelope {
  /** An envelope that a file's head has shown. Each thread opens its own from it. */
  interface Kind extends Serializable {
    Envelope create();

    /** Where the line is, such as "behind a prefix". */
    String place();
  }

  /** Narrows the slice to the inner line, which may be empty. False if there is no envelope. */
  boolean open(Slice line);

  /** The envelope that was opened last says that its line is no regular output. */
  default boolean isErrorOutput() {
    return false;
  }
}
