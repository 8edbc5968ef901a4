package logaudit.log.format;

import logaudit.log.field.About;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.line.LogReader;
import ua_parser.Parser;

/** Counts the lines of a file that looks like an access log, but that no layout reads. */
public record UnreadableFormat() implements LineFormat {
  @Override
  public About about() {
    return new About("none", LogReader.Tier.SERVER, "");
  }

  @Override
  public Parser parser(LineBuilder builder) {
    return (bytes, from, to) -> ParseOutcome.MALFORMED;
  }
}
