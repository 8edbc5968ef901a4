package logaudit.log.field;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import logaudit.base.Bytes;
import logaudit.base.Hosts;
import logaudit.base.StandIn;
import logaudit.log.io.Scratch;
import logaudit.log.line.Extra;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogLine.Mark;
import logaudit.log.line.LogLine.Protocol;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Fills one thread's {@link LogLine} with the parts that every format spells alike. */
public final class LineBuilder {
  private static final long HTTP_1_1 = Bytes.word("HTTP/1.1".getBytes(US_ASCII), 0);
  private static final long HTTP_1_0 = Bytes.word("HTTP/1.0".getBytes(US_ASCII), 0);
  private static final long HTTP_2_0 = Bytes.word("HTTP/2.0".getBytes(US_ASCII), 0);
  private static final int MAX_METHOD_LENGTH = 24;
  private static final int MAX_HOST_LENGTH = 260;
  private static final int HOST_SLOTS = 64;
  private static final String CLOUDFRONT = "Amazon CloudFront";

  public final LogLine line = new LogLine();
  public final Scratch scratch = new Scratch();
  public final ClientFinder client;
  public final Stamps stamps;

  private final byte[] defaultHost;
  private final boolean keepIds;
  private final byte[][] rawHosts = new byte[HOST_SLOTS][];
  private final byte[][] cleanHosts = new byte[HOST_SLOTS][];
  private final @Nullable EntrySink sampler;
  private boolean hostIsGiven;
  private boolean extrasAreSet;

  public LineBuilder(ReadOptions options) {
    this(options, null);
  }

  /** With a sampler, the values of named fields go to it, and no line is made of them. */
  public LineBuilder(ReadOptions options, @Nullable EntrySink sampler) {
    this.sampler = sampler;
    client = new ClientFinder(line, options.settings());
    stamps = new Stamps(line, options.settings().zone(), options.dateOrder());
    defaultHost = options.host().getBytes(UTF_8);
    keepIds = options.keepIds();
  }

  /** Where a parser of named fields puts its values. */
  public EntrySink entries(KeyNames names, List<String> keys) {
    return sampler != null ? sampler : new FieldValues(this, names, keys);
  }

  /** Clears what a format may not set. */
  public void begin() {
    scratch.reset();
    line.stampsEnd = false;
    line.duration = LogLine.UNKNOWN;
    line.clientName.clear();
    line.forwardedHigh = 0;
    line.forwardedLow = 0;
    line.absoluteTarget = false;
    line.host.set(defaultHost, 0, defaultHost.length);
    line.requestId.clear();
    line.mark = Mark.NONE;
    hostIsGiven = defaultHost.length > 0;
    if (extrasAreSet) {
      Extra.ALL.forEach(extra -> line.extra(extra).clear());
      extrasAreSet = false;
    }
  }

  /** Sets an optional text, which the next {@link #begin} clears. */
  public void extra(Extra field, byte[] bytes, int from, int to) {
    line.extra(field).set(bytes, from, to);
    // Every format sets the referer, so combined lines need not pay for clearing it.
    extrasAreSet |= field != Extra.REFERER && from < to;
  }

  /** CloudFront asks the origin under its own name, so such a line only repeats one of its log. */
  public void markCdnFetch() {
    Slice agent = line.agent;
    if (agent.length() == CLOUDFRONT.length()
        && Bytes.startsWith(agent.bytes, agent.from, agent.to, CLOUDFRONT)) {
      line.mark = Mark.INTERNAL;
    }
  }

  /** Takes "GET /path HTTP/1.1", with or without the protocol. False if it is no request. */
  public boolean request(byte[] bytes, int from, int to) {
    int space = from;
    while (space < to && bytes[space] != ' ') {
      space++;
    }
    if (!method(bytes, from, space)) {
      return false;
    }
    int start = Bytes.skipSpaces(bytes, space, to);
    int end = to - 9;
    line.protocol =
        end > start && bytes[end] == ' ' ? usualProtocol(bytes, end + 1) : Protocol.UNKNOWN;
    if (line.protocol == Protocol.UNKNOWN) {
      end = Bytes.findLast(bytes, start, to, ' ');
      if (end > start && Bytes.startsWith(bytes, end + 1, to, "HTTP/")) {
        protocol(bytes, end + 1, to);
      } else {
        end = to;
      }
    }
    while (end > start && bytes[end - 1] == ' ') {
      end--;
    }
    line.absoluteTarget =
        start < end && Bytes.isLetter(bytes[start]) && line.protocol.compareTo(Protocol.HTTP_2) < 0;
    return target(bytes, start, end);
  }

  boolean method(byte[] bytes, int from, int to) {
    if (from == to || to - from > MAX_METHOD_LENGTH || !Bytes.isLetter(bytes[from])) {
      return false;
    }
    for (int at = from + 1; at < to; at++) {
      if (!Bytes.isLetter(bytes[at]) && bytes[at] != '-' && bytes[at] != '_') {
        return false;
      }
    }
    line.method.set(bytes, from, to);
    return true;
  }

  /** UNKNOWN for any but the three commonest. */
  public static Protocol usualProtocol(byte[] bytes, int at) {
    long word = Bytes.word(bytes, at);
    if (word == HTTP_1_1) {
      return Protocol.HTTP_1_1;
    }
    if (word == HTTP_2_0) {
      return Protocol.HTTP_2;
    }
    return word == HTTP_1_0 ? Protocol.HTTP_1_0 : Protocol.UNKNOWN;
  }

  /** Takes HTTP/2.0, HTTP/2, h2 or 1.1. */
  void protocol(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && !Bytes.isDigit(bytes[at])) {
      at++;
    }
    line.protocol =
        switch (at < to ? bytes[at] : 0) {
          case '1' -> bytes[to - 1] == '0' || at == to - 1 ? Protocol.HTTP_1_0 : Protocol.HTTP_1_1;
          case '2' -> Protocol.HTTP_2;
          case '3' -> Protocol.HTTP_3;
          default -> Protocol.UNKNOWN;
        };
  }

  /** False for what names no resource, such as the host and port of a CONNECT. */
  boolean target(byte[] bytes, int from, int to) {
    if (Bytes.find(bytes, from, to, StandIn.MARK) < to) {
      byte[] escaped = StandIn.withMarksEscaped(bytes, from, to);
      return target(escaped, 0, escaped.length);
    }
    line.target.set(bytes, from, to);
    return from < to && (bytes[from] == '/' || unusualTarget(bytes, from, to));
  }

  private boolean unusualTarget(byte[] bytes, int from, int to) {
    if (to - from == 1 && bytes[from] == '*') {
      // "PRI *" and "OPTIONS *" address the server, not a URL that robots.txt could forbid.
      line.mark = Mark.INTERNAL;
      return true;
    }
    int colon = from;
    while (colon < to && Bytes.isLetter(bytes[colon])) {
      colon++;
    }
    if (colon == from || !Bytes.startsWith(bytes, colon, to, "://")) {
      return false;
    }
    int path = Bytes.findEither(bytes, colon + 3, to, '/', '?');
    // In HTTP/1 the client writes this host as it likes, whichever site answered.
    if (!line.absoluteTarget || !hostIsGiven) {
      host(bytes, Bytes.findLast(bytes, colon + 3, path, '@') + 1, path);
    }
    if (path < to && bytes[path] == '/') {
      line.target.set(bytes, path, to);
    } else {
      line.target.clear();
      scratch.join(line.target, '/', bytes, path, to);
    }
    return true;
  }

  /** Takes the log's own field for the host. Call it before {@link #request}. */
  public void hostField(byte[] bytes, int from, int to) {
    hostIsGiven = true;
    host(bytes, from, to);
  }

  /** Takes a host with or without its port. nginx's catch-all name "_" is no host. */
  public void host(byte[] bytes, int from, int to) {
    int length = to - from;
    if (length <= 1 || length > MAX_HOST_LENGTH) {
      return;
    }
    // Normalising allocates, so each spelling's result is kept in a small hash table.
    int slot = (31 * length + 7 * bytes[from] + bytes[from + length / 2]) & (HOST_SLOTS - 1);
    byte[] raw = rawHosts[slot];
    if (raw == null || !Arrays.equals(raw, 0, raw.length, bytes, from, to)) {
      String clean = Hosts.normalise(new String(bytes, from, length, UTF_8));
      rawHosts[slot] = Arrays.copyOfRange(bytes, from, to);
      cleanHosts[slot] = clean.getBytes(UTF_8);
    }
    if (cleanHosts[slot].length > 1) {
      line.host.set(cleanHosts[slot], 0, cleanHosts[slot].length);
    }
  }

  public void requestId(byte[] bytes, int from, int to) {
    if (keepIds && !Bytes.isAbsent(bytes, from, to)) {
      // An origin sees Cloudflare's ray id with the data centre's code appended.
      boolean ray = to - from == 20 && bytes[from + 16] == '-';
      line.requestId.set(bytes, from, ray ? from + 16 : to);
    }
  }

  public void duration(long millis) {
    line.duration = millis < 0 || millis > Integer.MAX_VALUE ? LogLine.UNKNOWN : (int) millis;
  }
}
