package logaudit.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Decodes a field that seldom changes from one line to the next, without a new String each time.
 */
public final class RecentText {
  private byte[] bytes = {};
  private String text = "";

  public String of(byte[] source, int from, int to) {
    if (!Arrays.equals(bytes, 0, bytes.length, source, from, to)) {
      bytes = Arrays.copyOfRange(source, from, to);
      text = new String(bytes, UTF_8);
    }
    return text;
  }

  public String read(Cursor record) {
    int length = record.readInt();
    record.at += length;
    return of(record.bytes, record.at - length, record.at);
  }
}
