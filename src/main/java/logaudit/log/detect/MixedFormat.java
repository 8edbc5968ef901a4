package logaudit.log.detect;

import java.util.List;
import logaudit.log.field.About;
import logaudit.log.field.FormatTable;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadSettings;
import logaudit.log.format.CombinedFormat;
import logaudit.log.format.Envelope;
import logaudit.log.format.Format;
import logaudit.log.format.JsonLinesFormat;
import logaudit.log.format.LineFormat;
import logaudit.log.format.PrefixEnvelope;
import logaudit.log.line.LogReader;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/**
 * A web server's own log, whose layout can change anywhere when the server is reconfigured. A line
 * that does not fit is tried alone as a combined or JSON line, so no result depends on where a
 * batch starts.
 */
public record MixedFormat(LineFormat main, ReadSettings settings) implements LineFormat {
  /** Only lines of one tier may share a file, since merging takes the tier from the file. */
  public static Format around(Format format, ReadSettings settings) {
    return isServers(format) ? new MixedFormat((LineFormat) format, settings) : format;
  }

  private static boolean isServers(Format format) {
    return (format instanceof CombinedFormat || format instanceof JsonLinesFormat)
        && format.about().tier() == LogReader.Tier.SERVER;
  }

  @Override
  public About about() {
    return main.about();
  }

  @Override
  public Parser parser(LineBuilder builder) {
    return new MixedParser(main.parser(builder), builder, settings);
  }

  private static final class MixedParser implements Parser {
    private final Parser main;
    private final LineBuilder builder;
    private final ReadSettings settings;
    private final Slice line = new Slice();
    private @Nullable Envelope prefix;
    private @Nullable Parser combined;
    private @Nullable Parser json;
    private List<String> jsonKeys = List.of();

    MixedParser(Parser main, LineBuilder builder, ReadSettings settings) {
      this.main = main;
      this.builder = builder;
      this.settings = settings;
    }

    @Override
    public ParseOutcome parse(byte[] bytes, int from, int to) {
      ParseOutcome outcome = main.parse(bytes, from, to);
      return outcome == ParseOutcome.MALFORMED && readsOtherwise(bytes, from, to)
          ? ParseOutcome.READ
          : outcome;
    }

    private boolean readsOtherwise(byte[] bytes, int from, int to) {
      if (prefix == null || combined == null) {
        prefix = new PrefixEnvelope();
        combined = CombinedFormat.COMBINED.parser(builder);
      }
      line.set(bytes, from, to);
      prefix.open(line);
      Parser parser = line.isEmpty() || bytes[line.from] != '{' ? combined : jsonParser();
      return !line.isEmpty()
          && parser != null
          && parser.parse(bytes, line.from, line.to) == ParseOutcome.READ;
    }

    private @Nullable Parser jsonParser() {
      List<String> keys = JsonLinesFormat.keys(List.of(line));
      if (!keys.equals(jsonKeys)) {
        var format = new JsonLinesFormat(FormatTable.vocabularyFor(keys, settings), keys);
        jsonKeys = keys;
        json = isServers(format) ? format.parser(builder) : null;
      }
      return json;
    }
  }
}
