package logaudit.log.detect;

import java.util.HashMap;
import java.util.Map;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.ReadOptions;
import logaudit.log.field.Stamps;
import logaudit.log.format.CombinedFormat;
import logaudit.log.format.CombinedParser;
import logaudit.log.format.CsvFormat;
import logaudit.log.format.Format;
import logaudit.log.format.Head;
import logaudit.log.format.KeyedFormat;
import logaudit.log.format.LineFormat;
import logaudit.log.format.PatternFormat;
import logaudit.log.format.RecordFormat;
import logaudit.log.format.WrappedFormat;
import logaudit.log.format.WrappedFormat.Wrapping;
import logaudit.log.io.Bytes;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** How a file's head reads in one format. */
public final class Trial {
  /** Without its envelope. */
  public Format inner;

  public final Stamps stamps;
  public int entries;
  int read;
  int withoutAgentField;
  int notRequests;
  int badTimes;
  int withAgent;
  public int withQuery;

  private final @Nullable Wrapping wrapping;
  private final LogLine line;
  private final Map<String, String> targetsById = new HashMap<>();
  private int idsReused;

  Trial(Format format, @Nullable Wrapping wrapping, Head head, ReadOptions reading) {
    LineBuilder builder = new LineBuilder(reading);
    this.inner = format;
    this.wrapping = wrapping;
    this.line = builder.line;
    this.stamps = builder.stamps;
    if (format instanceof RecordFormat records) {
      RecordFormat.Entries all = records.entries(head.stream(), builder);
      for (ParseOutcome outcome = all.next(); outcome != null; outcome = all.next()) {
        count(outcome);
      }
    } else {
      readLines((LineFormat) format, head, builder);
    }
  }

  private void readLines(LineFormat first, Head head, LineBuilder builder) {
    LineFormat format = first;
    LineFormat.Parser bare = format.parser(builder);
    var parser = wrapping == null ? bare : new WrappedFormat(wrapping, format).around(bare);
    for (Slice text : head.lines()) {
      if (text.bytes[text.from] != '#') {
        count(parser.parse(text.bytes, text.from, text.to));
      } else if (!format.splittable()) {
        format = format.after(text.bytes, text.from, text.to);
        parser = format.parser(builder);
      }
    }
    if (bare instanceof CombinedParser combined) {
      inner = combined.tail.relative;
    }
  }

  private void count(ParseOutcome outcome) {
    entries += outcome == ParseOutcome.SKIPPED ? 0 : 1;
    withoutAgentField += outcome == ParseOutcome.NO_AGENT ? 1 : 0;
    notRequests += outcome == ParseOutcome.NOT_A_REQUEST ? 1 : 0;
    badTimes += outcome == ParseOutcome.BAD_TIME ? 1 : 0;
    if (outcome != ParseOutcome.READ) {
      return;
    }
    read++;
    withAgent += line.agent.isEmpty() ? 0 : 1;
    Slice target = line.target;
    withQuery += Bytes.find(target.bytes, target.from, target.to, '?') < target.to ? 1 : 0;
    if (!line.requestId.isEmpty()) {
      String earlier = targetsById.putIfAbsent(line.requestId.toString(), target.toString());
      idsReused += earlier != null && !earlier.equals(target.toString()) ? 1 : 0;
    }
  }

  public Format format() {
    return wrapping == null ? inner : new WrappedFormat(wrapping, (LineFormat) inner);
  }

  /** A session's id looks like a request's, but comes back with other URLs. */
  public boolean idsIdentifyRequests() {
    return idsReused * 4 <= targetsById.size();
  }

  /** More lines fit than a document that quotes a log would have. */
  public boolean isConvincing() {
    int fitting = read + withoutAgentField + (inner instanceof CombinedFormat ? notRequests : 0);
    return fitting > 0 && (wrapping != null || fitting >= 10 || fitting * 20 >= entries);
  }

  public boolean lacksAgents() {
    // Traefik keeps the field, and writes a dash into it unless it is told to keep the header.
    return inner == CombinedFormat.TRAEFIK ? withAgent == 0 : read == 0 && withoutAgentField > 0;
  }

  boolean readsMost() {
    return read > 0 && read * 2 > entries;
  }

  boolean isBetterThan(Trial other) {
    if (read != other.read) {
      return read > other.read;
    }
    if (withoutAgentField != other.withoutAgentField) {
      return withoutAgentField > other.withoutAgentField;
    }
    return !other.isConvincing() && understood() > other.understood();
  }

  /** For the message about a file that nothing reads, the format that came nearest. */
  private int understood() {
    if (inner instanceof PatternFormat || inner instanceof CombinedFormat) {
      return isConvincing() || (badTimes > 0 && inner instanceof CombinedFormat) ? 1 : 0;
    }
    int fields = inner instanceof KeyedFormat keyed ? keyed.fields().size() : 0;
    return inner instanceof CsvFormat ? fields : fields + 1;
  }
}
