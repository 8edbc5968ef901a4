package logaudit.log;

import java.util.function.Consumer;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;

/** A whole log, which tells what it was recognised as while it opens. */
interface StoredLog extends LogSource {
  LogReader open(Consumer<Recognition> recognised);

  @Override
  default LogReader open() {
    return open(unused -> {});
  }
}
