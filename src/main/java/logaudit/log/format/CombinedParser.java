package logaudit.log.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.Stream;
import logaudit.base.Bytes;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ParseOutcome;
import logaudit.log.field.Stamps;
import logaudit.log.line.Extra;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;

/** Reads {@code client - - [time] "request" status size "referer" "agent"} in place. */
final class CombinedParser implements LineFormat.Parser {
  private static final long NO_USER = 0x5b_20_2d_20_2d_20L; // " - - [", first byte lowest
  private static final long SIX_BYTES = 0xffff_ffff_ffffL;

  private static final PlainLayout.Step USUAL =
      PlainLayout.steps(
          Stream.of("", " - - [", "] \"", "\" ", " ", " \"", "\" \"", "\"")
              .map(text -> text.getBytes(UTF_8))
              .toList(),
          PlainLayout.CLIENT,
          PlainLayout.TIME,
          PlainLayout.REQUEST,
          PlainLayout.STATUS,
          PlainLayout.SIZE,
          PlainLayout.REFERER,
          PlainLayout.AGENT);

  final CombinedTail tail;

  private final LineBuilder builder;
  private final LogLine line;
  private final CombinedStart start;
  private final Slice request = new Slice();
  private boolean escaped;

  CombinedParser(LineBuilder builder) {
    this.builder = builder;
    this.line = builder.line;
    this.start = new CombinedStart(builder);
    this.tail = new CombinedTail(builder);
  }

  @Override
  public ParseOutcome parse(byte[] bytes, int from, int to) {
    builder.begin();
    int at = builder.client.address.ipv4(bytes, from, to);
    if (at > 0 && at + 8 <= to && (Bytes.word(bytes, at) & SIX_BYTES) == NO_USER) {
      builder.client.parsedPeer();
      return fromTime(bytes, at + 6, to);
    }
    return afterStart(bytes, from, to);
  }

  @Override
  public PlainLayout plain() {
    return new PlainLayout(USUAL, 0, tail);
  }

  private ParseOutcome afterStart(byte[] bytes, int from, int to) {
    int time = start.parse(bytes, from, to);
    return time < 0 ? ParseOutcome.MALFORMED : fromTime(bytes, time, to);
  }

  private ParseOutcome fromTime(byte[] bytes, int from, int to) {
    int close = from + Stamps.COMMON_LENGTH;
    boolean timed;
    if (close < to && bytes[close] == ']') {
      timed = builder.stamps.parseCommon(bytes, from);
    } else {
      close = Bytes.find(bytes, from, to, ']');
      timed = builder.stamps.parse(bytes, from, close, false);
    }
    escaped = false;
    int open = Bytes.skipSpaces(bytes, close + 1, to);
    int end = quoted(bytes, open, to);
    int at = end < 0 ? -1 : statusAndSize(bytes, end + 1, to);
    if (at < 0) {
      return ParseOutcome.MALFORMED;
    }
    if (!timed) {
      return ParseOutcome.BAD_TIME;
    }
    boolean isRequest =
        escaped ? escapedRequest(bytes, open + 1, end) : builder.request(bytes, open + 1, end);
    ParseOutcome outcome = at == to ? ParseOutcome.NO_AGENT : fromReferer(bytes, at, to);
    return isRequest || outcome == ParseOutcome.MALFORMED ? outcome : ParseOutcome.NOT_A_REQUEST;
  }

  private boolean escapedRequest(byte[] bytes, int from, int to) {
    request.set(bytes, from, to);
    builder.scratch.unescape(request);
    return builder.request(request.bytes, request.from, request.to);
  }

  /** Returns where the next field starts, or -1. */
  private int statusAndSize(byte[] bytes, int from, int to) {
    int at = Bytes.skipSpaces(bytes, from, to);
    long status = Bytes.number(bytes, at, Math.min(to, at + 3));
    if (status >= 0) {
      at += 3;
    } else if (at < to && (bytes[at] == '-' || bytes[at] == '0')) {
      at++;
    }
    if (at >= to || bytes[at] != ' ') {
      return -1;
    }
    line.status = (int) Math.max(0, status);
    at = Bytes.skipSpaces(bytes, at, to);
    int end = Bytes.skipDigits(bytes, at, to);
    line.size = Bytes.number(bytes, at, end);
    if (end == at && at < to && bytes[at] == '-') {
      // Apache's dash means that no body was sent.
      line.size = 0;
      end++;
    }
    return end > at && (end == to || bytes[end] == ' ') ? Bytes.skipSpaces(bytes, end, to) : -1;
  }

  private ParseOutcome fromReferer(byte[] bytes, int from, int to) {
    int end = quoted(bytes, from, to);
    if (end < 0) {
      return ParseOutcome.MALFORMED;
    }
    line.logsReferer = true;
    line.hasReferer = !Bytes.isAbsent(bytes, from + 1, end);
    Slice referer = line.extra(Extra.REFERER);
    referer.set(bytes, from + 1, line.hasReferer ? end : from + 1);
    if (escaped) {
      builder.scratch.unescape(referer);
    }
    int open = Bytes.skipSpaces(bytes, end + 1, to);
    escaped = false;
    end = quoted(bytes, open, to);
    if (end < 0) {
      return open == to ? ParseOutcome.NO_AGENT : ParseOutcome.MALFORMED;
    }
    line.agent.set(bytes, open + 1, Bytes.isAbsent(bytes, open + 1, end) ? open + 1 : end);
    if (escaped) {
      builder.scratch.unescape(line.agent);
    }
    builder.markCdnFetch();
    return end + 1 == to || tail.parse(bytes, end + 1, to)
        ? ParseOutcome.READ
        : ParseOutcome.MALFORMED;
  }

  /** The closing quote of the field that opens here, or -1. */
  private int quoted(byte[] bytes, int open, int to) {
    if (open >= to || bytes[open] != '"') {
      return -1;
    }
    int end = Bytes.findEither(bytes, open + 1, to, '"', '\\');
    if (end < to && bytes[end] == '\\') {
      escaped = true;
      end = Bytes.closingQuote(bytes, end, to);
    }
    // Where a torn line runs into the next one, that line's request follows the quote.
    return end == to || (end + 1 < to && bytes[end + 1] != ' ') ? -1 : end;
  }
}
