package logaudit.log.field;

import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Unreadable;

/** What a parser made of one line. */
public enum ParseOutcome {
  READ,
  /** A header, or an entry that the format itself says is no request. */
  SKIPPED,
  /** An entry of a vendor's stream that has none of a request's keys. */
  MESSAGE,
  /** A request, but the line ends before any user agent. */
  NO_AGENT,
  MALFORMED,
  BAD_TIME,
  NOT_A_REQUEST,
  TOO_LONG;

  public void send(LogLine line, long number, LineSink sink) {
    if (this == READ) {
      line.number = number;
      sink.line(line);
    } else if (this == BAD_TIME) {
      sink.unreadable(number, Unreadable.BAD_TIME);
    } else if (this == NOT_A_REQUEST) {
      sink.unreadable(number, Unreadable.NOT_A_REQUEST);
    } else if (this == TOO_LONG) {
      sink.unreadable(number, Unreadable.TOO_LONG);
    } else if (!isPassedOver()) {
      sink.unreadable(number, Unreadable.MALFORMED);
    }
  }

  /** It counts neither as a line that was read nor as an unreadable one. */
  public boolean isPassedOver() {
    return this == SKIPPED || this == MESSAGE;
  }
}
