package logaudit.log;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import logaudit.base.net.AddressBlock;
import logaudit.base.net.AddressRanges;
import logaudit.base.net.CdnRanges;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about how to read logs.
 *
 * @param zone for stamps that have none
 * @param logFormat an nginx log_format or Apache LogFormat string
 * @param fields from --field; they hold for every format with named fields
 * @param formats the user's rows, which come before those in the jar
 * @param cdns trusted like {@code trustedProxies}, but only where the line has a forwarded address
 * @param batchBytes how much a thread takes at a time; results never depend on it
 */
public record LogSettings(
    ZoneId zone,
    @Nullable String logFormat,
    List<FormatRow> fields,
    List<FormatRow> formats,
    AddressRanges trustedProxies,
    AddressRanges cdns,
    DateOrder dateOrder,
    int batchBytes)
    implements Serializable {

  /** How to read 06/08/2026. */
  public enum DateOrder {
    /** As other dates in the file show. */
    AUTO,
    DMY,
    MDY
  }

  private static final int BATCH_BYTES = 256 << 10;

  public LogSettings {
    if (batchBytes < 1) {
      throw new IllegalArgumentException("batch of " + batchBytes + " bytes");
    }
    fields = List.copyOf(fields);
    formats = List.copyOf(formats);
  }

  public static LogSettings defaults() {
    return of(ZoneOffset.UTC, null, List.of(), List.of(), DateOrder.AUTO, null);
  }

  /** From options as the user typed them. Throws UserError for a bad one. */
  public static LogSettings of(
      ZoneId zone,
      @Nullable String logFormat,
      List<String> fields,
      List<String> trustedProxies,
      DateOrder dateOrder,
      @Nullable Path rulesDir) {
    LogSettings settings =
        new LogSettings(
            zone,
            logFormat,
            fields.isEmpty() ? List.of() : fields.stream().map(FormatRow::ofOption).toList(),
            rulesDir == null ? List.of() : FormatTable.userRows(rulesDir),
            new AddressRanges(
                trustedProxies.stream()
                    .map(text -> AddressBlock.ofOption("--trusted-proxy", text))
                    .toList()),
            CdnRanges.load(rulesDir),
            dateOrder,
            BATCH_BYTES);
    if (logFormat != null) {
      PatternFormat.ofOption(logFormat, settings);
    }
    return settings;
  }

  public LogSettings withBatchBytes(int bytes) {
    return new LogSettings(
        zone, logFormat, fields, formats, trustedProxies, cdns, dateOrder, bytes);
  }
}
