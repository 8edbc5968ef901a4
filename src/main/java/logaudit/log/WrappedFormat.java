package logaudit.log;

import java.util.List;
import logaudit.log.line.Slice;
import ua_parser.Parser;

/** Any format of single lines, inside an envelope. */
record WrappedFormat(Wrapping wrapping, LineFormat inner) implements LineFormat {
  enum Wrapping {
    PREFIX,
    JSON;

    Envelope envelope() {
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

  Parser around(Parser parser) {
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
