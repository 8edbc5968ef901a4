package logaudit.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Reads one record. A record is its length, four longs that it sorts by (key, subkey, time and
 * position), and a payload. The key's top byte picks its partition.
 */
public final class Cursor {
  /** Fixed, so that results cannot depend on the machine or the size of the input. */
  public static final int PARTITIONS = 256;

  static final int SORT_WORDS = 4;
  public static final int HEADER = Integer.BYTES + SORT_WORDS * Long.BYTES;
  static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  public byte[] bytes = {};
  public int start;
  public int at;

  public static int partitionOf(long key) {
    return (int) (key >>> 56);
  }

  static int length(byte[] bytes, int start) {
    return (int) INT.get(bytes, start);
  }

  static long word(byte[] bytes, int start, int word) {
    return (long) LONG.get(bytes, start + Integer.BYTES + word * Long.BYTES);
  }

  /** Compares two records from one of their sort words on. */
  static int compare(byte[] one, int oneStart, byte[] other, int otherStart, int firstWord) {
    for (int word = firstWord; word < SORT_WORDS; word++) {
      long mine = word(one, oneStart, word);
      long theirs = word(other, otherStart, word);
      if (mine != theirs) {
        return mine < theirs ? -1 : 1;
      }
    }
    return 0;
  }

  public void moveTo(byte[] block, int offset) {
    if (bytes != block) {
      bytes = block;
    }
    start = offset;
    at = offset + HEADER;
  }

  public long key() {
    return word(bytes, start, 0);
  }

  public long subkey() {
    return word(bytes, start, 1);
  }

  public long time() {
    return word(bytes, start, 2);
  }

  public long position() {
    return word(bytes, start, 3);
  }

  public int end() {
    return start + length(bytes, start);
  }

  public int readInt() {
    at += Integer.BYTES;
    return (int) INT.get(bytes, at - Integer.BYTES);
  }

  public long readLong() {
    at += Long.BYTES;
    return (long) LONG.get(bytes, at - Long.BYTES);
  }

  public String readText() {
    int length = readInt();
    at += length;
    return new String(bytes, at - length, length, UTF_8);
  }

  public byte[] readBytes() {
    int length = readInt();
    at += length;
    return Arrays.copyOfRange(bytes, at - length, at);
  }
}
