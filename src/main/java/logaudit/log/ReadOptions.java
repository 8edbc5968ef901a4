package logaudit.log;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import logaudit.log.line.LogReader;

/**
 * How one file is read, whatever its format.
 *
 * @param host for lines that have none, or empty
 * @param keepIds false when the field that looks like a request id proved to be something else
 */
record ReadOptions(
    LogSettings settings,
    String host,
    LogSettings.DateOrder dateOrder,
    boolean keepIds,
    List<String> notes)
    implements Serializable {

  LogReader.Summary summary(Format format, long lines, LogStream stream) {
    List<String> all = new ArrayList<>(notes);
    all.addAll(stream.notes());
    return new LogReader.Summary(
        format.about().name(), format.about().tier(), lines, List.copyOf(all));
  }
}
