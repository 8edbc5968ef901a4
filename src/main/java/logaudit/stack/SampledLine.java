package logaudit.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import logaudit.base.Bytes;
import logaudit.base.FileType;
import logaudit.base.Hashes;
import logaudit.dedup.Lane;
import logaudit.dedup.Line;
import logaudit.dedup.Position;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;

/**
 * What pairing needs of a line, as one array of words. A sample takes many more lines than it
 * keeps, and the collector would spend longer on their objects than the sample's readers do.
 */
final class SampledLine {
  private static final int MAX_TEXT_BYTES = 256;

  private static final int TIME = 0;
  private static final int POSITION = 1;
  private static final int URL = 2;
  private static final int AGENT = 3;
  private static final int CLIENT = 4;
  private static final int FORWARDED = 5;
  private static final int ID = 6;
  private static final int SIZE = 7;
  private static final int CLAIM_AND_STATUS = 8;
  private static final int FLAGS = 9;
  private static final int LENGTHS = 10;
  private static final int TEXTS = 11;

  // The flags lie above the lane's shape.
  private static final int ZONE_ASSUMED = Lane.SHAPES;
  private static final int CLIENT_UNKNOWN = Lane.SHAPES << 1;
  private static final int ASSET = Lane.SHAPES << 2;

  private SampledLine() {}

  static long[] of(LogLine line, long position, long url, long agent, int claim) {
    long[] words =
        new long[TEXTS + wordsOf(line.target) + wordsOf(line.method) + wordsOf(line.host)];
    words[TIME] = line.time;
    words[POSITION] = position;
    words[URL] = url;
    words[AGENT] = agent;
    words[CLIENT] = Hashes.of(line.clientHigh, line.clientLow);
    words[FORWARDED] =
        (line.forwardedHigh | line.forwardedLow) == 0
            ? 0
            : Hashes.of(line.forwardedHigh, line.forwardedLow);
    words[ID] =
        line.requestId.isEmpty()
            ? 0
            : Hashes.of(line.requestId.bytes, line.requestId.from, line.requestId.to);
    words[SIZE] = line.size;
    words[CLAIM_AND_STATUS] = (long) claim << Integer.SIZE | line.status;
    words[FLAGS] =
        Lane.shapeOf(line)
            | (line.zoneAssumed ? ZONE_ASSUMED : 0)
            | (line.clientUnknown ? CLIENT_UNKNOWN : 0)
            | (FileType.of(line.target.bytes, line.target.from, line.target.to).isAsset()
                ? ASSET
                : 0);
    put(line.target, 0, words);
    put(line.method, 1, words);
    put(line.host, 2, words);
    return words;
  }

  private static void put(Slice text, int index, long[] words) {
    words[LENGTHS] |= (long) keptOf(text) << (Character.SIZE * index);
    Bytes.pack(text.bytes, text.from, text.from + keptOf(text), words, startOf(words, index));
  }

  private static int wordsOf(Slice text) {
    return Bytes.wordsFor(keptOf(text));
  }

  private static int keptOf(Slice text) {
    return Math.min(text.length(), MAX_TEXT_BYTES);
  }

  static long time(long[] words) {
    return words[TIME];
  }

  static Line toLine(long[] words, LineSample.View view) {
    Line line = new Line();
    long flags = words[FLAGS];
    line.stamp = words[TIME];
    line.zoneAssumed = (flags & ZONE_ASSUMED) != 0;
    line.position = view.locate().applyAsLong(words[POSITION]);
    line.lane = view.lanes().lane(Position.file(line.position), (int) flags & (Lane.SHAPES - 1));
    line.start = line.stamp + view.clocks().shift(line.lane.log(), line.stamp, line.zoneAssumed);
    line.url = words[URL];
    line.agentHash = words[AGENT];
    line.client = words[CLIENT];
    line.clientUnknown = (flags & CLIENT_UNKNOWN) != 0;
    line.forwarded = words[FORWARDED];
    line.id = words[ID];
    line.size = words[SIZE];
    line.claim = (int) (words[CLAIM_AND_STATUS] >> Integer.SIZE);
    line.status = (int) words[CLAIM_AND_STATUS];
    line.asset = (flags & ASSET) != 0;
    line.target = text(words, 0);
    byte[] method = text(words, 1);
    line.method = method.length == 0 ? Line.GET : new String(method, UTF_8);
    line.host = new String(text(words, 2), UTF_8);
    return line;
  }

  private static byte[] text(long[] words, int index) {
    return Bytes.unpack(words, startOf(words, index), lengthOf(words, index));
  }

  private static int startOf(long[] words, int index) {
    int at = TEXTS;
    for (int text = 0; text < index; text++) {
      at += Bytes.wordsFor(lengthOf(words, text));
    }
    return at;
  }

  private static int lengthOf(long[] words, int text) {
    return (char) (words[LENGTHS] >>> (Character.SIZE * text));
  }
}
