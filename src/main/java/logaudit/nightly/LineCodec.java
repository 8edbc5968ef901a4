package logaudit.nightly;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Slice;
import logaudit.log.line.Unreadable;

/** Log lines as the state stores them. docs/state.md gives the layout, which must not drift. */
final class LineCodec {
  // Spelt out, so that a change to an enum cannot change what stored numbers mean.
  private static final List<Unreadable> REASONS =
      List.of(
          Unreadable.MALFORMED, Unreadable.BAD_TIME, Unreadable.NOT_A_REQUEST, Unreadable.TOO_LONG);
  private static final List<LogLine.Protocol> PROTOCOLS =
      List.of(
          LogLine.Protocol.UNKNOWN,
          LogLine.Protocol.HTTP_1_0,
          LogLine.Protocol.HTTP_1_1,
          LogLine.Protocol.HTTP_2,
          LogLine.Protocol.HTTP_3);
  private static final List<LogLine.Mark> MARKS =
      List.of(LogLine.Mark.NONE, LogLine.Mark.INNER, LogLine.Mark.INTERNAL);
  private static final int READABLE = 0;
  private static final int FIXED_BYTES = 128;

  private ByteBuffer buffer = ByteBuffer.allocate(1 << 12);
  private long lastNumber;
  private long lastTime;

  int size() {
    return buffer.position();
  }

  /** Hands over the lines so far, and starts anew. */
  byte[] take() {
    byte[] bytes = Arrays.copyOf(buffer.array(), buffer.position());
    buffer.clear();
    lastNumber = 0;
    lastTime = 0;
    return bytes;
  }

  void unreadable(long number, Unreadable reason) {
    begin(1 + REASONS.indexOf(reason), number, 0);
  }

  void line(LogLine line) {
    Slice[] texts = texts(line);
    int length = 0;
    for (Slice text : texts) {
      length += text.length();
    }
    begin(READABLE, line.number, length);
    buffer.putLong(line.time - lastTime);
    lastTime = line.time;
    int flags =
        (line.zoneAssumed ? 1 : 0)
            | (line.stampsEnd ? 2 : 0)
            | (line.peerIsProxy ? 4 : 0)
            | (line.clientUnknown ? 8 : 0)
            | (line.absoluteTarget ? 16 : 0)
            | (line.logsReferer ? 32 : 0)
            | (line.hasReferer ? 64 : 0);
    buffer.put((byte) flags);
    buffer.put((byte) PROTOCOLS.indexOf(line.protocol)).put((byte) MARKS.indexOf(line.mark));
    buffer.putInt(line.status).putInt(line.duration).putLong(line.size);
    buffer.putLong(line.clientHigh).putLong(line.clientLow);
    buffer.putLong(line.forwardedHigh).putLong(line.forwardedLow);
    for (Slice text : texts) {
      buffer.putInt(text.length()).put(text.bytes, text.from, text.length());
    }
  }

  private void begin(int kind, long number, int textBytes) {
    if (buffer.remaining() < FIXED_BYTES + textBytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + textBytes).put(buffer.flip());
    }
    buffer.put((byte) kind).putLong(number - lastNumber);
    lastNumber = number;
  }

  static void decode(byte[] bytes, LineSink sink) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    LogLine line = new LogLine();
    Slice[] texts = texts(line);
    while (in.hasRemaining()) {
      int kind = in.get();
      line.number += in.getLong();
      if (kind != READABLE) {
        sink.unreadable(line.number, REASONS.get(kind - 1));
        continue;
      }
      line.time += in.getLong();
      int flags = in.get();
      line.zoneAssumed = (flags & 1) != 0;
      line.stampsEnd = (flags & 2) != 0;
      line.peerIsProxy = (flags & 4) != 0;
      line.clientUnknown = (flags & 8) != 0;
      line.absoluteTarget = (flags & 16) != 0;
      line.logsReferer = (flags & 32) != 0;
      line.hasReferer = (flags & 64) != 0;
      line.protocol = PROTOCOLS.get(in.get());
      line.mark = MARKS.get(in.get());
      line.status = in.getInt();
      line.duration = in.getInt();
      line.size = in.getLong();
      line.clientHigh = in.getLong();
      line.clientLow = in.getLong();
      line.forwardedHigh = in.getLong();
      line.forwardedLow = in.getLong();
      for (Slice text : texts) {
        int length = in.getInt();
        text.set(bytes, in.position(), in.position() + length);
        in.position(text.to);
      }
      sink.line(line);
    }
  }

  private static Slice[] texts(LogLine line) {
    return new Slice[] {
      line.clientName, line.method, line.target, line.host, line.agent, line.requestId
    };
  }
}
