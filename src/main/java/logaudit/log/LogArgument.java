package logaudit.log;

import java.io.File;
import logaudit.base.Hosts;
import org.jspecify.annotations.Nullable;

/** A LOG as the user wrote it: {@code [HOST=]LOCATION}. */
public record LogArgument(@Nullable String host, String location) {
  /** A file's name may hold an =, so a reading that names an existing file wins. */
  public static LogArgument parse(String text) {
    int equals = text.indexOf('=');
    boolean hasHost = equals > 0 && text.lastIndexOf('/', equals) < 0 && !new File(text).exists();
    return hasHost
        ? new LogArgument(Hosts.normalise(text.substring(0, equals)), text.substring(equals + 1))
        : new LogArgument(null, text);
  }

  /** The argument that gives another location the same host. */
  public String at(String otherLocation) {
    return host == null ? otherLocation : host + "=" + otherLocation;
  }
}
