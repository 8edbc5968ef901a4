package logaudit.log;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import logaudit.base.net.AddressBlock;
import logaudit.base.net.AddressRanges;
import logaudit.base.net.CdnRanges;
import logaudit.log.field.DateOrder;
import logaudit.log.field.FormatRow;
import logaudit.log.field.FormatTable;
import logaudit.log.field.ReadSettings;
import logaudit.log.format.PatternFormat;
import org.jspecify.annotations.Nullable;

/** The reading options, checked once, as the user typed them. */
public record LogSettings(
    ZoneId zone,
    @Nullable String logFormat,
    List<FormatRow> fields,
    List<FormatRow> formats,
    AddressRanges trustedProxies,
    AddressRanges cdns,
    DateOrder dateOrder,
    int batchBytes)
    implements ReadSettings {

  private static final int BATCH_BYTES = 512 << 10;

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
