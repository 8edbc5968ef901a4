package logaudit.log.field;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import logaudit.base.net.AddressRanges;
import org.jspecify.annotations.Nullable;

/** What the user said about how to read logs. */
public interface ReadSettings extends Serializable {
  /** For times that name no zone. */
  ZoneId zone();

  /** An nginx log_format or Apache LogFormat string. */
  @Nullable String logFormat();

  /** From --field. They hold for every format with named fields. */
  List<FormatRow> fields();

  /** The user's rows, which come before those in the jar. */
  List<FormatRow> formats();

  AddressRanges trustedProxies();

  /** Trusted like {@link #trustedProxies}, but only where the line has a forwarded address. */
  AddressRanges cdns();

  DateOrder dateOrder();

  /** How much a thread takes at a time. Results never depend on it. */
  int batchBytes();
}
