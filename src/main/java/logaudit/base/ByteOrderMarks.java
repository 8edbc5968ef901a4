package logaudit.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The one place that knows what editors and spreadsheets put before a text. */
public final class ByteOrderMarks {
  private static final byte[] IN_UTF_8 = ByteOrderMark.UTF_8.getBytes();

  /** A text's bytes without the mark, and the encoding that the mark named; else UTF-8. */
  public record Unmarked(InputStream bytes, Charset charset) {
    public BufferedReader reader() {
      return new BufferedReader(new InputStreamReader(bytes, charset));
    }
  }

  private ByteOrderMarks() {}

  public static Unmarked remove(InputStream in) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new Unmarked(bytes, bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : UTF_8);
  }

  /** Passes over a mark inside UTF-8 text, as joining files and syslog leave before a line. */
  public static int skip(byte[] text, int from, int to) {
    int end = from + IN_UTF_8.length;
    return end <= to && Arrays.equals(text, from, end, IN_UTF_8, 0, IN_UTF_8.length) ? end : from;
  }
}
