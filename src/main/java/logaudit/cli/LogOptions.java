package logaudit.cli;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import logaudit.log.LogSettings;
import logaudit.log.field.DateOrder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read logs that do not explain themselves. */
final class LogOptions {
  @Option(
      names = "--log-format",
      paramLabel = "STRING",
      description =
          "The server's log_format or LogFormat string, for a log that is not recognised.")
  private @Nullable String logFormat;

  @Option(
      names = "--field",
      paramLabel = "FIELD=KEY",
      description = "The JSON key or CSV column that holds a field, such as agent=ua. Repeatable.")
  private List<String> fields = new ArrayList<>();

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy or mdy, where a log's dates could be either.")
  private DateOrder dateOrder = DateOrder.AUTO;

  @Option(
      names = "--trusted-proxy",
      paramLabel = "CIDR",
      split = ",",
      description = "A public proxy whose X-Forwarded-For is believed. Repeatable.")
  private List<String> trustedProxies = new ArrayList<>();

  LogSettings settings(ZoneId zone, @Nullable Path rulesDir) {
    return LogSettings.of(zone, logFormat, fields, trustedProxies, dateOrder, rulesDir);
  }
}
