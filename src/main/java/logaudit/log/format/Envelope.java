package logaudit.log.format;

import logaudit.log.line.Slice;

/** Takes a server's line out of what a log collector wrapped around it. */
public interface Envelope {
  /** Narrows the slice to the inner line, which may be empty. False if there is no envelope. */
  boolean open(Slice line);

  /** The envelope that was opened last says that its line is no regular output. */
  default boolean isErrorOutput() {
    return false;
  }
}
