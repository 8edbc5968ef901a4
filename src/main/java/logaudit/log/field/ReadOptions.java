package logaudit.log.field;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import logaudit.log.io.LogText;
import logaudit.log.line.LogReader;

/**
 * How one file is read, whatever its format.
 *
 * @param host for lines that have none, or empty
 * @param keepIds false when the field that looks like a request id proved to be something else
 */
public record ReadOptions(
    ReadSettings settings, String host, DateOrder dateOrder, boolean keepIds, List<String> notes)
    implements Serializable {

  public LogReader.Summary summary(About format, long lines, LogText stream) {
    List<String> all = new ArrayList<>(notes);
    all.addAll(stream.notes());
    return new LogReader.Summary(format.name(), format.tier(), lines, List.copyOf(all));
  }
}
