package logaudit.log.line;

import java.io.Serializable;

/** One log, not yet opened. */
public interface LogSource extends Serializable {
  /** As reports cite it. */
  String name();

  /** Bytes as stored, or -1 when unknown. */
  long size();

  /** Recognises the compression and the format. Throws UserError for what is no access log. */
  LogReader open();
}
