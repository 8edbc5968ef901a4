package logaudit.log.format;

import logaudit.log.field.LineBuilder;
import logaudit.log.io.Bytes;

/** Reads what follows a combined line's agent, as far as its shape says what it is. */
public final class CombinedTail {
  private static final int MAX_FIELDS = 32;

  /** The relative that the last tail belonged to. */
  public CombinedFormat relative = CombinedFormat.COMBINED;

  private final LineBuilder builder;
  private final int[] starts = new int[MAX_FIELDS];
  private final int[] ends = new int[MAX_FIELDS];
  private int count;

  CombinedTail(LineBuilder builder) {
    this.builder = builder;
  }

  /** False if a quoted field is cut short, since half an address is another address. */
  boolean parse(byte[] bytes, int from, int to) {
    if (!split(bytes, from, to)) {
      return false;
    }
    boolean numberFirst = count >= 4 && Bytes.number(bytes, starts[0], ends[0]) >= 0;
    if (numberFirst && bytes[starts[2]] == '[') {
      relative = CombinedFormat.INGRESS;
      builder.line.stampsEnd = true;
      builder.duration(Bytes.scaled(bytes, starts[1], ends[1], 1000));
      if (ends[count - 1] - starts[count - 1] >= 16) {
        builder.requestId(bytes, starts[count - 1], ends[count - 1]);
      }
    } else if (numberFirst && count == 4 && Bytes.startsWith(bytes, to - 2, to, "ms")) {
      relative = CombinedFormat.TRAEFIK;
      builder.duration(Bytes.number(bytes, starts[3], to - 2));
    } else if (count > 0) {
      relative = CombinedFormat.COMBINED;
      if (bytes[starts[0] - 1] == '"') {
        builder.client.forwarded(bytes, starts[0], ends[0]);
      }
      for (int field = 0; field < count; field++) {
        extra(bytes, starts[field], ends[field]);
      }
    }
    return true;
  }

  private boolean split(byte[] bytes, int from, int to) {
    count = 0;
    int at = Bytes.skipSpaces(bytes, from, to);
    while (at < to && count < MAX_FIELDS) {
      boolean quoted = bytes[at] == '"';
      int end = quoted ? Bytes.closingQuote(bytes, at + 1, to) : Bytes.find(bytes, at, to, ' ');
      if (quoted && (end == to || (end + 1 < to && Bytes.isLetter(bytes[end + 1])))) {
        return false;
      }
      starts[count] = quoted ? at + 1 : at;
      ends[count++] = end;
      at = Bytes.skipSpaces(bytes, end + 1, to);
    }
    return true;
  }

  /** A request id, or a labelled value such as host="shop.example". */
  private void extra(byte[] bytes, int from, int to) {
    int equals = Bytes.find(bytes, from, to, '=');
    if (equals == to) {
      if (looksLikeId(bytes, from, to)) {
        builder.requestId(bytes, from, to);
      }
      return;
    }
    int quote = to - equals > 2 && bytes[equals + 1] == '"' && bytes[to - 1] == '"' ? 1 : 0;
    int start = equals + 1 + quote;
    if (Bytes.startsWith(bytes, from, to, "host=")) {
      builder.host(bytes, start, to - quote);
    } else if (Bytes.startsWith(bytes, from, to, "rt=")) {
      builder.duration(Bytes.scaled(bytes, start, to - quote, 1000));
    } else if (Bytes.startsWith(bytes, from, to, "rid=")
        || Bytes.startsWith(bytes, from, to, "req_id=")
        || Bytes.startsWith(bytes, from, to, "request_id=")) {
      builder.requestId(bytes, start, to - quote);
    }
  }

  /** nginx's 32 hex digits, a UUID, or the 24 or 27 characters of Apache's mod_unique_id. */
  static boolean looksLikeId(byte[] bytes, int from, int to) {
    int length = to - from;
    boolean hex = length == 32 || length == 36;
    if (!hex && length != 24 && length != 27) {
      return false;
    }
    boolean lowerCase = false;
    boolean upperCase = false;
    for (int at = from; at < to; at++) {
      byte value = bytes[at];
      boolean letter = hex ? Bytes.hex(bytes, at, to, 1) >= 0 : Bytes.isLetter(value);
      if (!letter && !Bytes.isDigit(value) && value != '-' && value != '@' && value != '_') {
        return false;
      }
      lowerCase |= value >= 'a';
      upperCase |= value >= 'A' && value <= 'Z';
    }
    return hex || (lowerCase && upperCase);
  }
}
