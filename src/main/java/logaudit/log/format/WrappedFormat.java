package logaudit.log.format;

import java.util.List;
import logaudit.log.field.About;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.line.Slice;
import ua_parser.Parser;

/** Any format of single lines, inside an envelope. */
public record WrappedFormat(Wrapping wrapping, LineFormat inner) implements LineFormat {
  public enum Wrapping {
    PREFIX,
    JSON;

    public Envelope envelope() {
      return this == PREFIX ? new PrefixEnvelope() : new JsonEnvelope();
    }
  }

  @Override
  public About about() {
    return inner.about();
  }

  @Override
  public List<String> notes(String file) {
    return inner.notes(file);
  }

  @Override
  public Parser parser(LineBuilder builder) {
    return around(inner.parser(builder));
  }

  public Parser around(Parser parser) {
    Envelope envelope = wrapping.envelope();
    Slice line = new Slice();
    return (bytes, from, to) -> {
      line.set(bytes, from, to);
      boolean opened = envelope.open(line);
      if (line.isEmpty()) {
        return ParseOutcome.SKIPPED;
      }
      ParseOutcome outcome = parser.parse(line.bytes, line.from, line.to);
      boolean foreign = outcome == ParseOutcome.MALFORMED || outcome == ParseOutcome.BAD_TIME;
      return foreign && opened && envelope.isErrorOutput() ? ParseOutcome.SKIPPED : outcome;
    };
  }
}
