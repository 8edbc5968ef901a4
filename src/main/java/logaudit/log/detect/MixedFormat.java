package logaudit.log.detect;

import java.util.List;
import logaudit.base.Bytes;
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
import logaudit.log.format.PlainLayout;
import logaudit.log.format.PrefixEnvelope;
import logaudit.log.line.Extra;
import logaudit.log.line.LogReader;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/**
 * The layouts of one file, which can change anywhere when the server is reconfigured. Each line is
 * tried alone, so no result depends on where a chunk starts. In a web server's own log, a line that
 * none fits is also tried as a combined or JSON line.
 */
record MixedFormat(List<LineFormat> layouts, ReadSettings settings) implements LineFormat {
  @Override
  public About about() {
    return main().about();
  }

  @Override
  public Parser parser(LineBuilder builder) {
    return new MixedParser(this, builder);
  }

  private static boolean isServers(Format format) {
    return format.about().tier() == LogReader.Tier.SERVER;
  }

  private static final class MixedParser implements Parser {
    private final Parser main;
    private final List<Parser> others;
    private final boolean servers;
    private final LineBuilder builder;
    private final ReadSettings settings;
    private final Slice line = new Slice();
    private @Nullable Envelope prefix;
    private @Nullable Parser combined;
    private @Nullable Parser json;
    private List<String> jsonKeys = List.of();

    MixedParser(MixedFormat format, LineBuilder builder) {
      main = format.layouts.get(0).parser(builder);
      others = format.layouts.stream().skip(1).map(layout -> layout.parser(builder)).toList();
      servers = isServers(format);
      this.builder = builder;
      settings = format.settings;
    }

    @Override
    public ParseOutcome parse(byte[] bytes, int from, int to) {
      ParseOutcome outcome = main.parse(bytes, from, to);
      return outcome != ParseOutcome.READ
              && !outcome.isPassedOver()
              && readsOtherwise(bytes, from, to)
          ? ParseOutcome.READ
          : outcome;
    }

    @Override
    public @Nullable PlainLayout plain() {
      return main.plain();
    }

    private boolean readsOtherwise(byte[] bytes, int from, int to) {
      for (Parser other : others) {
        if (other.parse(bytes, from, to) == ParseOutcome.READ) {
          return true;
        }
      }
      return servers && readsAsUsual(bytes, from, to);
    }

    private boolean readsAsUsual(byte[] bytes, int from, int to) {
      if (prefix == null || combined == null) {
        prefix = new PrefixEnvelope();
        combined = CombinedFormat.COMBINED.parser(builder);
      }
      line.set(bytes, from, to);
      prefix.open(line);
      Parser parser = line.isEmpty() || line.bytes[line.from] != '{' ? combined : jsonParser();
      if (line.isEmpty()
          || parser == null
          || parser.parse(line.bytes, line.from, line.to) != ParseOutcome.READ) {
        return false;
      }
      // No sample vouches for this layout, and an agent has spaces where a referer has none.
      Slice referer = builder.line.extra(Extra.REFERER);
      return Bytes.find(referer.bytes, referer.from, referer.to, ' ') == referer.to;
    }

    private @Nullable Parser jsonParser() {
      List<String> keys = JsonLinesFormat.keys(List.of(line), false);
      if (!keys.equals(jsonKeys)) {
        var format = new JsonLinesFormat(FormatTable.vocabularyFor(keys, settings), keys, false);
        jsonKeys = keys;
        json = isServers(format) ? format.parser(builder) : null;
      }
      return json;
    }
  }
}
