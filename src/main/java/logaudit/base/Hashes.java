package logaudit.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** 64-bit hashes that are the same in every run and on every machine. */
public final class Hashes {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private Hashes() {}

  public static long of(byte[] bytes, int from, int to) {
    return HASHER.hashBytesToLong(bytes, from, to - from);
  }

  public static long of(String text) {
    return HASHER.hashBytesToLong(text.getBytes(UTF_8));
  }

  /** For a given first value, different second values never collide. */
  public static long of(long first, long second) {
    long mixed = (first * 0x9e3779b97f4a7c15L + second) * 0xbf58476d1ce4e5b9L;
    return mixed ^ mixed >>> 32;
  }
}
