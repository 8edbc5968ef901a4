package logaudit.log.format;

import java.util.Arrays;
import logaudit.base.Address;
import logaudit.base.Bytes;
import logaudit.base.Fingerprints;
import logaudit.base.Hashes;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.Stamps;
import logaudit.log.io.Chunk;
import logaudit.log.line.Extra;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogLine.Protocol;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one chunk that have their format's {@link PlainLayout}. Each of their bytes is
 * looked at once: the search for a text's end also gives its fingerprint, and the last one the
 * line's end. A line's twin is sent with it; see {@link LineSink#twin}.
 */
final class PlainLines implements Chunk.Scanner {
  private static final int MISFIT = -1;
  private static final int GET = ' ' << 24 | 'T' << 16 | 'E' << 8 | 'G';
  private static final byte[] GET_TEXT = {'G', 'E', 'T'};

  /** The sink is told of this many lines at once: few enough that what it fetches stays near. */
  private static final int AHEAD = 64;

  private static final int VISIT_BITS = 10;
  private static final int MAX_METHOD_LENGTH = 8;
  private static final int PROTOCOL_LENGTH = " HTTP/1.1".length();

  /** One line's values, and where its texts stand. */
  private static final class Row {
    int line;
    int from;
    int to;
    int tail;
    int client;
    long time;
    int method;
    boolean isGet;
    int target;
    int targetEnd;
    long targetPrint;
    Protocol protocol = Protocol.UNKNOWN;
    int status;
    int size;
    int referer;
    int refererEnd;
    int agent;
    int agentEnd;
    long agentPrint;

    /** The row of a later line that is alike but for its time, protocol and size; or 0. */
    int twin;

    /** It is an earlier row's twin. */
    boolean isTwin;

    /** The sink has it already, as a twin. */
    boolean taken;
  }

  private final LineBuilder builder;
  private final Fingerprints prints = new Fingerprints();
  private @Nullable PlainLayout layout;
  private Row[] rows = {};
  private int count;
  private int next;

  // The fingerprints of the rows that are no twins; how many there are, and how many were sent.
  private long[] targets = {};
  private long[] agents = {};
  private int originals;
  private int originalsSent;

  /**
   * For each hash of a client and a target, its lower half and the last row with it. Those of
   * earlier chunks stay in it.
   */
  private final long[] byVisit = new long[1 << VISIT_BITS];

  /** The row that the one being read repeats. */
  private @Nullable Row original;

  PlainLines(LineBuilder builder) {
    this.builder = builder;
  }

  /** Finds all the chunk's lines, and reads the plain ones. */
  void scan(Chunk chunk, @Nullable PlainLayout usual) {
    layout = usual;
    count = 0;
    next = 0;
    originals = 0;
    originalsSent = 0;
    chunk.findLines(this);
  }

  @Override
  public int end(byte[] bytes, int from, int line) {
    PlainLayout usual = layout;
    if (count == rows.length) {
      grow();
    }
    Row row = rows[count];
    original = null;
    int at = usual == null ? MISFIT : read(usual, bytes, from, row);
    if (usual == null || at == MISFIT) {
      return Bytes.find(bytes, from, bytes.length, '\n');
    }
    int end = bytes[at] == '\n' ? at : Bytes.find(bytes, at, bytes.length, '\n');
    int to = bytes[end - 1] == '\r' ? end - 1 : end;
    if ((to == at || (usual.tail() != null && bytes[at] == ' ' && bytes[to - 1] > ' '))
        && end - from <= Chunk.MAX_LINE_LENGTH) {
      row.line = line;
      row.from = from;
      row.tail = at;
      row.to = to;
      row.twin = 0;
      row.taken = false;
      Row first = original;
      row.isTwin =
          first != null
              && to - at == first.to - first.tail
              && (to == at || Bytes.repeats(bytes, first.tail, first.to, at - first.tail));
      if (first != null && row.isTwin) {
        first.twin = count;
      } else {
        targets[originals] = row.targetPrint;
        agents[originals++] = row.agentPrint;
      }
      count++;
    }
    return end;
  }

  private void grow() {
    rows = Arrays.copyOf(rows, 2 * count + 16);
    targets = Arrays.copyOf(targets, rows.length);
    agents = Arrays.copyOf(agents, rows.length);
    for (int at = count; at < rows.length; at++) {
      rows[at] = new Row();
    }
  }

  /** Returns where the last step ends. No step passes a line feed. */
  private int read(PlainLayout usual, byte[] bytes, int from, Row row) {
    int at = from;
    for (PlainLayout.Step step = usual.first(); step != null && at != MISFIT; step = step.next()) {
      if ((Bytes.word(bytes, at) & step.mask()) != step.text()
          || (step.length() > Long.BYTES && !step.restStandsAt(bytes, at))) {
        return MISFIT;
      }
      at += step.length();
      if (step.value() == PlainLayout.HEADERS) {
        int end = repeatedHeaders(bytes, at, row);
        if (end != MISFIT) {
          return end;
        }
      }
      at =
          switch (step.value()) {
            case PlainLayout.CLIENT -> client(bytes, at, row);
            case PlainLayout.TIME -> time(bytes, at, row);
            case PlainLayout.REQUEST -> request(bytes, at, row);
            case PlainLayout.STATUS -> status(bytes, at, row);
            case PlainLayout.SIZE -> size(bytes, at, row, usual);
            case PlainLayout.REFERER, PlainLayout.HEADERS -> referer(bytes, at, row);
            case PlainLayout.AGENT -> agent(bytes, at, row);
            case PlainLayout.UNUSED_TEXT -> prints.scanText(bytes, at);
            default -> at;
          };
    }
    return at;
  }

  private static int client(byte[] bytes, int from, Row row) {
    int middle = twoOctets(bytes, from, row);
    return middle != MISFIT && bytes[middle] == '.' ? twoOctets(bytes, middle + 1, row) : MISFIT;
  }

  /** Shifts them into the row's client. */
  private static int twoOctets(byte[] bytes, int from, Row row) {
    long word = Bytes.word(bytes, from);
    long others = Bytes.nonDigits(word);
    int dot = Bytes.firstHit(others);
    int end = Bytes.firstHit(others & (others - 1));
    int digits = end - dot - 1;
    int first = valueOf((int) word << (-Byte.SIZE * dot));
    int second = valueOf((int) (word >>> (Byte.SIZE * (dot + 1))) << (-Byte.SIZE * digits));
    row.client = row.client << Short.SIZE | first << Byte.SIZE | second;
    return ((dot - 1) | (3 - dot) | (digits - 1) | (3 - digits) | (255 - (first | second))) >= 0
            && bytes[from + dot] == '.'
        ? from + end
        : MISFIT;
  }

  /** Of up to three digits in the highest bytes. */
  private static int valueOf(int digits) {
    return (digits >>> 8 & 0xf) * 100 + (digits >>> 16 & 0xf) * 10 + (digits >>> 24 & 0xf);
  }

  private int time(byte[] bytes, int from, Row row) {
    row.time = builder.stamps.plain(bytes, from);
    return row.time < 0 ? MISFIT : from + Stamps.COMMON_LENGTH;
  }

  private int request(byte[] bytes, int from, Row row) {
    row.isGet = (int) Bytes.word(bytes, from) == GET;
    int space = row.isGet ? from + 3 : methodEnd(bytes, from);
    if (space == MISFIT || bytes[space + 1] != '/') {
      return MISFIT;
    }
    int end = prints.scanWord(bytes, space + 1);
    row.targetPrint = prints.last;
    row.method = from;
    row.target = space + 1;
    row.targetEnd = end;
    row.protocol = LineBuilder.usualProtocol(bytes, end + 1);
    return bytes[end] == ' ' && row.protocol != Protocol.UNKNOWN ? end + PROTOCOL_LENGTH : MISFIT;
  }

  private static int methodEnd(byte[] bytes, int from) {
    int at = from;
    while (at < from + MAX_METHOD_LENGTH && bytes[at] >= 'A' && bytes[at] <= 'Z') {
      at++;
    }
    return at > from && bytes[at] == ' ' ? at : MISFIT;
  }

  private static int status(byte[] bytes, int from, Row row) {
    long word = Bytes.word(bytes, from);
    row.status = valueOf((int) word << Byte.SIZE);
    return (Bytes.nonDigits(word) & 0xff_ffff) == 0 ? from + 3 : MISFIT;
  }

  private static int size(byte[] bytes, int from, Row row, PlainLayout usual) {
    long word = Bytes.word(bytes, from);
    int digits = Bytes.firstHit(Bytes.nonDigits(word));
    if (digits == 0) {
      row.size = (int) usual.sizeOfDash();
      return bytes[from] == '-' ? from + 1 : MISFIT;
    }
    row.size = Bytes.valueOfDigits(word, digits);
    return from + digits;
  }

  /** A second layer logs a request in the same words, which are quicker to compare than to read. */
  private int repeatedHeaders(byte[] bytes, int from, Row row) {
    long visit = Hashes.of(row.client, row.targetPrint);
    int slot = (int) (visit >>> -VISIT_BITS);
    long last = byVisit[slot];
    byVisit[slot] = visit << Integer.SIZE | count;
    if ((int) (last >>> Integer.SIZE) != (int) visit || (int) last >= count) {
      return MISFIT;
    }
    Row first = rows[(int) last];
    int distance = from - first.referer;
    if (first.client != row.client
        || first.targetPrint != row.targetPrint
        || !Bytes.repeats(bytes, first.referer, first.tail, distance)) {
      return MISFIT;
    }
    row.referer = from;
    row.refererEnd = first.refererEnd + distance;
    row.agent = first.agent + distance;
    row.agentEnd = first.agentEnd + distance;
    row.agentPrint = first.agentPrint;
    original = first.status == row.status && first.isGet && row.isGet ? first : null;
    return first.tail + distance;
  }

  private int referer(byte[] bytes, int from, Row row) {
    row.referer = from;
    if (isDash(bytes, from)) {
      row.refererEnd = from;
      return from + 1;
    }
    row.refererEnd = prints.scanText(bytes, from);
    return row.refererEnd;
  }

  private int agent(byte[] bytes, int from, Row row) {
    row.agent = isDash(bytes, from) ? from + 1 : from;
    row.agentEnd = prints.scanText(bytes, row.agent);
    row.agentPrint = prints.last;
    return row.agentEnd;
  }

  private static boolean isDash(byte[] bytes, int from) {
    return (short) Bytes.word(bytes, from) == ('"' << 8 | '-');
  }

  /**
   * Sends the line with this index, if it is plain. They must come in order.
   *
   * @param firstNumber that of the chunk's first line
   */
  boolean send(byte[] bytes, int index, long firstNumber, LineSink sink) {
    if (next == count || rows[next].line != index) {
      return false;
    }
    Row row = rows[next++];
    if (row.taken) {
      sink.resume(firstNumber + index, row.time);
      return true;
    }
    if (!row.isTwin && (originalsSent++ & (AHEAD - 1)) == 0) {
      sink.expect(
          targets, agents, originalsSent - 1, Math.min(originals, originalsSent - 1 + AHEAD));
    }
    fillOwn(bytes, row, firstNumber);
    if (!fillShared(bytes, row)) {
      return false;
    }
    sink.line(builder.line);
    if (row.twin != 0) {
      Row twin = rows[row.twin];
      fillOwn(bytes, twin, firstNumber);
      twin.taken = sink.twin(builder.line);
    }
    return true;
  }

  private void fillOwn(byte[] bytes, Row row, long firstNumber) {
    LogLine line = builder.line;
    line.number = firstNumber + row.line;
    line.text.set(bytes, row.from, row.to);
    line.time = row.time;
    line.protocol = row.protocol;
    line.size = row.size;
  }

  private boolean fillShared(byte[] bytes, Row row) {
    LogLine line = builder.line;
    builder.begin();
    builder.client.peer(0, Address.IPV4 | (row.client & 0xffff_ffffL));
    line.zoneAssumed = false;
    if (row.isGet) {
      line.method.set(GET_TEXT, 0, GET_TEXT.length);
    } else {
      line.method.set(bytes, row.method, row.target - 1);
    }
    line.target.set(bytes, row.target, row.targetEnd, row.targetPrint);
    line.status = row.status;
    line.logsReferer = true;
    line.hasReferer = row.referer < row.refererEnd;
    line.extra(Extra.REFERER).set(bytes, row.referer, row.refererEnd);
    line.agent.set(bytes, row.agent, row.agentEnd, row.agentPrint);
    builder.markCdnFetch();
    return row.tail == row.to || readTail(bytes, row);
  }

  private boolean readTail(byte[] bytes, Row row) {
    CombinedTail tail = layout == null ? null : layout.tail();
    return tail != null && tail.parse(bytes, row.tail, row.to);
  }
}
