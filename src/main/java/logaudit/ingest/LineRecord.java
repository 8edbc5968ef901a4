package logaudit.ingest;

import java.util.Arrays;
import logaudit.base.Address;
import logaudit.base.Bytes;
import logaudit.base.Hashes;
import logaudit.base.Targets;
import logaudit.crawler.UrlKind;
import logaudit.dedup.Lane;
import logaudit.dedup.Line;
import logaudit.dedup.Position;
import logaudit.log.line.Extras;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecentText;
import logaudit.shuffle.RecordWriter;
import logaudit.stack.Lanes;

/**
 * A log line as a record under its URL. An ordinary line takes five words.
 *
 * <pre>
 * tag       the status, and the flags below
 * subkey    the user agent's hash
 * time      when it began, and who it claims to be
 * position  its file and line, and its lane's shape
 * payload   its IPv4 address and its size; then what the flags announce
 * </pre>
 */
public final class LineRecord {
  private static final int STATUS = (1 << 10) - 1;
  private static final int ZONE_ASSUMED = 1 << 10;
  private static final int CLIENT_UNKNOWN = 1 << 11;
  private static final int NO_REFERER = 1 << 12;
  private static final int HAS_REFERER = 1 << 13;
  static final int TOOL = 1 << 14;
  static final int SERVICE = 1 << 15;
  private static final int WIDE_CLIENT = 1 << 16;
  private static final int REFERER = 1 << 17;
  private static final int RARE = 1 << 18;
  static final int DOUBTS_SHIFT = 19;

  // Which rare fields follow. These flags share a word with the duration.
  static final int AGENT = 1;
  static final int EXTRAS = 1 << 1;
  static final int WHOLE_LINE = 1 << 2;
  private static final int ID = 1 << 3;
  private static final int WIDE_SIZE = 1 << 4;
  private static final int STAMPS_END = 1 << 5;
  private static final int FORWARDED = 1 << 6;
  private static final int HOST = 1 << 7;
  private static final int METHOD = 1 << 8;
  private static final int CLIENT_NAME = 1 << 9;
  private static final int NAME = 1 << 10;
  private static final int DURATION = 1 << 11;
  static final int SPELLING = 1 << 12;

  /** The bits from here on hold the number of a known header, plus one. */
  private static final int KNOWN_AGENT_SHIFT = 13;

  private static final int CLAIM_BITS = RecordWriter.TWIN_TIME_SHIFT;
  private static final int SHAPE_BITS = 8;

  /** The crawler table's rows must fit beside the time. */
  static final int MAX_CLAIM = (1 << CLAIM_BITS) + Roster.UNLISTED - 1;

  /** The words of every field but the texts, with their lengths and padding. */
  private static final int MAX_FIXED_WORDS = 24;

  /** No host name is longer. */
  private static final int MAX_CLIENT_NAME_LENGTH = 255;

  private final Sources sources;
  private final Lanes lanes;
  private final RecentText hosts = new RecentText();
  private final RecentText methods = new RecentText();
  private final RecentText agents = new RecentText();
  private final RecentText names = new RecentText();
  private byte[] target = {};
  private byte[] spelling = {};
  private int kinds;

  // The last line's source, and what follows from it.
  private int source = -1;
  private long shift;
  private Lane[] lanesByShape = {};

  /** A reader for one thread. */
  LineRecord(Sources sources, Lanes lanes) {
    this.sources = sources;
    this.lanes = lanes;
  }

  /**
   * Writes the line under the writer's present key.
   *
   * @param referer see {@link Referers#digest}; 0 takes no room
   * @param texts which of the line's texts to keep
   */
  static void write(
      LogLine line,
      long position,
      int shape,
      Agent agent,
      long referer,
      int texts,
      RecordWriter out) {
    int rare = texts | rareFields(line, agent);
    rare ^=
        (rare & AGENT) != 0 && agent.number != KnownHeaders.NONE
            ? AGENT | (agent.number + 1) << KNOWN_AGENT_SHIFT
            : 0;
    int tag =
        (line.status & STATUS)
            | agent.flags
            | (line.zoneAssumed ? ZONE_ASSUMED : 0)
            | (line.clientUnknown ? CLIENT_UNKNOWN : 0)
            | (line.hasReferer ? HAS_REFERER : line.logsReferer ? NO_REFERER : 0)
            | (Address.isIpv4(line.clientHigh, line.clientLow) ? 0 : WIDE_CLIENT)
            | (referer == 0 ? 0 : REFERER)
            | (rare == 0 ? 0 : RARE);
    out.begin(
        tag,
        agent.hash,
        timeWord(line, agent),
        position << SHAPE_BITS | shape,
        rare == 0 ? 4 : MAX_FIXED_WORDS + Bytes.wordsFor(textLength(line, agent, rare)));
    out.putLong(line.size << Integer.SIZE | (line.clientLow & 0xffff_ffffL));
    if ((tag & WIDE_CLIENT) != 0) {
      out.putLong(line.clientHigh);
      out.putLong(line.clientLow);
    }
    if (referer != 0) {
      out.putLong(referer);
    }
    if (rare != 0) {
      writeRare(line, agent, rare, out);
    }
    out.end();
  }

  /** Adds a line to the record just written; see {@link LineSink#twin}. */
  static boolean writeTwin(LogLine line, long position, int shape, Agent agent, RecordWriter out) {
    return out.twin(timeWord(line, agent), position << SHAPE_BITS | shape, (int) line.size);
  }

  private static long timeWord(LogLine line, Agent agent) {
    long start = line.time - lag(line.stampsEnd ? STAMPS_END : 0, line.duration);
    return start << CLAIM_BITS | (agent.claim - Roster.UNLISTED);
  }

  private static int rareFields(LogLine line, Agent agent) {
    return (line.requestId.isEmpty() ? 0 : ID)
        | (line.size > Integer.MAX_VALUE ? WIDE_SIZE : 0)
        | (line.duration < 0 ? 0 : line.stampsEnd ? DURATION | STAMPS_END : DURATION)
        | ((line.forwardedHigh | line.forwardedLow) == 0 ? 0 : FORWARDED)
        | (line.host.isEmpty() ? 0 : HOST)
        | (isGet(line.method) ? 0 : METHOD)
        | (line.clientName.isEmpty() ? 0 : CLIENT_NAME)
        | (agent.claim == Roster.UNLISTED ? NAME : 0);
  }

  private static int textLength(LogLine line, Agent agent, int rare) {
    return line.host.length()
        + line.method.length()
        + line.clientName.length()
        + agent.nameBytes.length
        + ((rare & SPELLING) == 0 ? 0 : line.target.length())
        + ((rare & AGENT) == 0 ? 0 : line.agent.length())
        + ((rare & EXTRAS) == 0 ? 0 : Extras.length(line))
        + ((rare & WHOLE_LINE) == 0 ? 0 : line.text.length());
  }

  static boolean isGet(Slice method) {
    byte[] bytes = method.bytes;
    int at = method.from;
    return method.length() == 3 && bytes[at] == 'G' && bytes[at + 1] == 'E' && bytes[at + 2] == 'T';
  }

  /** How long before its stamp the request began. Whole seconds, as most stamps are no finer. */
  private static long lag(int rare, int duration) {
    return (rare & STAMPS_END) == 0 ? 0 : duration / 1000 * 1000L;
  }

  private static void writeRare(LogLine line, Agent agent, int rare, RecordWriter out) {
    out.putLong((long) line.duration << Integer.SIZE | rare);
    if ((rare & ID) != 0) {
      out.putLong(Hashes.of(line.requestId.bytes, line.requestId.from, line.requestId.to) | 1);
    }
    if ((rare & WIDE_SIZE) != 0) {
      out.putLong(line.size);
    }
    if ((rare & FORWARDED) != 0) {
      out.putLong(Hashes.of(line.forwardedHigh, line.forwardedLow));
    }
    if ((rare & NAME) != 0) {
      out.putText(agent.nameBytes);
    }
    putText(rare & HOST, line.host, out);
    putText(rare & METHOD, line.method, out);
    if ((rare & CLIENT_NAME) != 0) {
      Slice name = line.clientName;
      out.putText(name.bytes, name.from, Math.min(name.to, name.from + MAX_CLIENT_NAME_LENGTH));
    }
    putText(rare & SPELLING, line.target, out);
    putText(rare & AGENT, line.agent, out);

    if ((rare & EXTRAS) != 0) {
      out.putText(Extras.of(line));
    }
    putText(rare & WHOLE_LINE, line.text, out);
  }

  private static void putText(int flag, Slice text, RecordWriter out) {
    if (flag != 0) {
      out.putText(text.bytes, text.from, text.to);
    }
  }

  /** As {@link Line#client} would be, without decoding the rest. */
  public static long clientOf(Cursor record) {
    long low = record.peek(0) & 0xffff_ffffL;
    return (record.tag() & WIDE_CLIENT) == 0
        ? Hashes.of(0, low | Address.IPV4)
        : Hashes.of(record.peek(1), record.peek(2));
  }

  public static long startOf(Cursor record) {
    return record.time() >> CLAIM_BITS;
  }

  /** As {@link Line#stamp} would be. */
  static long stampOf(Cursor record) {
    int tag = record.tag();
    long rare =
        (tag & RARE) == 0
            ? 0
            : record.peek(1 + ((tag & WIDE_CLIENT) == 0 ? 0 : 2) + ((tag & REFERER) == 0 ? 0 : 1));
    return startOf(record) + lag((int) rare, (int) (rare >> Integer.SIZE));
  }

  /** How much later its twin is; see {@link Cursor#lastTime}. */
  static long lagOfTwin(Cursor record) {
    return (record.lastTime() - record.time()) >> CLAIM_BITS;
  }

  public static int claimOf(Cursor record) {
    return ((int) record.time() & ((1 << CLAIM_BITS) - 1)) + Roster.UNLISTED;
  }

  /**
   * Writes a line's record again, with the URL of {@code under} and this agent's hash and start.
   */
  public static void refile(Cursor record, Line under, long agent, long start, RecordWriter out) {
    out.key(under.url, under.kinds, under.target);
    out.copy(record, agent, record.time() + ((start - startOf(record)) << CLAIM_BITS));
  }

  /** Writes a line's record again, later by this much. */
  public static void refile(Cursor record, long shift, RecordWriter out) {
    out.keyOf(record);
    out.copy(record, record.subkey(), record.time() + (shift << CLAIM_BITS));
  }

  /** Files a line's record in another order. {@link Cursor#readRecord} gives it back. */
  public static void wrap(Cursor record, long group, long order, RecordWriter out) {
    out.key(Cursor.partitionOf(group), 0);
    out.begin(0, group, order, record.position(), record.size());
    out.putRecord(record);
    out.end();
  }

  /** Fills the line. A URL's text is unpacked only with its first record. */
  public void read(Cursor record, Line line) {
    if (record.startsKey) {
      target = record.keyText();
      kinds = record.keyFacts();
    }
    int tag = record.tag();
    line.url = record.keyHash();
    line.target = target;
    line.logged = target;
    line.kinds = kinds;
    line.asset = UrlKind.ASSET.in(kinds);
    line.agentHash = record.subkey();
    line.start = startOf(record);
    line.stamp = line.start;
    line.claim = claimOf(record);
    long place = record.position() >>> SHAPE_BITS;
    if (Position.file(place) != source) {
      turnTo(place);
    }
    line.position = place + shift;
    line.lane = lanesByShape[(int) record.position() & (Lane.SHAPES - 1)];
    line.status = tag & STATUS;
    line.doubts = tag >>> DOUBTS_SHIFT;
    line.zoneAssumed = (tag & ZONE_ASSUMED) != 0;
    line.clientUnknown = (tag & CLIENT_UNKNOWN) != 0;
    line.noReferer = (tag & NO_REFERER) != 0;
    line.hasReferer = (tag & HAS_REFERER) != 0;
    line.toolHeader = (tag & TOOL) != 0;
    line.serviceHeader = (tag & SERVICE) != 0;
    long sizeAndClient = record.readLong();
    line.size = sizeAndClient >> Integer.SIZE;
    boolean wide = (tag & WIDE_CLIENT) != 0;
    line.clientHigh = wide ? record.readLong() : 0;
    line.clientLow = wide ? record.readLong() : (sizeAndClient & 0xffff_ffffL) | Address.IPV4;
    line.client = Hashes.of(line.clientHigh, line.clientLow);
    long referer = (tag & REFERER) == 0 ? 0 : record.readLong();
    line.referer = (int) (referer >>> Integer.SIZE);
    line.sender = (int) referer;
    if ((tag & RARE) != 0 || line.hasRareFields) {
      line.hasRareFields = (tag & RARE) != 0;
      readRare(
          record,
          line,
          line.hasRareFields ? record.readLong() : (long) LogLine.UNKNOWN << Integer.SIZE);
    }
  }

  private void turnTo(long place) {
    source = Position.file(place);
    shift = sources.locate(place) - place;
    lanesByShape = lanes.byShape(Position.file(place + shift));
  }

  private void readRare(Cursor record, Line line, long durationAndFlags) {
    int rare = (int) durationAndFlags;
    line.duration = (int) (durationAndFlags >> Integer.SIZE);
    line.stamp += lag(rare, line.duration);
    line.id = (rare & ID) == 0 ? 0 : record.readLong();
    if ((rare & WIDE_SIZE) != 0) {
      line.size = record.readLong();
    }
    line.forwarded = (rare & FORWARDED) == 0 ? 0 : record.readLong();
    line.claimedName = (rare & NAME) == 0 ? "" : names.read(record);
    line.host = (rare & HOST) == 0 ? "" : hosts.read(record);
    String method = (rare & METHOD) == 0 ? Line.GET : methods.read(record);
    line.methodUnknown = method.isEmpty();
    line.method = line.methodUnknown ? Line.GET : method;
    line.clientName = (rare & CLIENT_NAME) == 0 ? "" : record.readText();
    if ((rare & SPELLING) != 0) {
      readSpelling(record.readBytes(), line);
    }
    int known = rare >>> KNOWN_AGENT_SHIFT;
    line.agent =
        known > 0 ? sources.headers.get(known - 1) : (rare & AGENT) == 0 ? "" : agents.read(record);
    line.extras = (rare & EXTRAS) == 0 ? Line.NO_EXTRAS : record.readBytes();
    line.text = (rare & WHOLE_LINE) == 0 ? "" : record.readText();
  }

  private void readSpelling(byte[] logged, Line line) {
    // The lines that share an array share one match against robots.txt.
    spelling = Arrays.equals(logged, spelling) ? spelling : logged;
    // A rewritten copy is filed under another URL than its own.
    if (Arrays.equals(Targets.respelt(logged, 0, logged.length), target)) {
      line.logged = spelling;
    }
  }
}
