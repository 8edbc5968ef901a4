package logaudit.log.format;

import java.util.List;
import logaudit.log.field.About;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.line.Slice;
import ua_parser.Parser;

/** Any format of single lines, inside an envelope. */
public record WrappedFormat(Envelope.Kind wrapping, LineFormat inner) implements LineFormat {
  @Override
  public About about() {
    return inner.about();
  }

  @Override
  public List<? extends Format> layouts() {
    return inner.layouts();
  }

  @Override
  public Parser parser(LineBuilder builder) {
    Parser parser = inner.parser(builder);
    Envelope envelope = wrapping.create();
    Slice line = new Slice();
    return (bytes, from, to) -> {
      line.set(bytes, from, to);
      boolean opened = envelope.open(line);
      if (line.isEmpty()) {
        return ParseOutcome.SKIPPED;
      }
      ParseOutcome outcome = parser.parse(line.bytes, line.from, line.to);
      boolean foreign = outcome == ParseOutcome.MALFORMED || outcome == ParseOutcome.BAD_TIME;
      boolean message =
          foreign
              && opened
              && envelope.isErrorOutput()
              && !LineSigns.showRequest(line.bytes, line.from, line.to);
      return message ? ParseOutcome.SKIPPED : outcome;
    };
  }
}
