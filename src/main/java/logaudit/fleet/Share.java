package logaudit.fleet;

import java.util.Arrays;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;

/**
 * The pages of one kind that one caller fetched.
 *
 * @param urls the hashes of the first few
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Share(long kind, long header, long pages, long first, long last, long[] urls) {
  static final int MAX_URLS = 8;
  static final int MAX_BYTES = (6 + MAX_URLS) * Long.BYTES;

  Share and(long time, long url) {
    long[] more = urls;
    if (urls.length < MAX_URLS && urls[urls.length - 1] != url) {
      more = Arrays.copyOf(urls, urls.length + 1);
      more[urls.length] = url;
    }
    return new Share(kind, header, pages + 1, first, time, more);
  }

  void write(RecordWriter out) {
    out.putLong(kind);
    out.putLong(header);
    out.putLong(pages);
    out.putLong(first);
    out.putLong(last);
    out.putInt(urls.length);
    for (long url : urls) {
      out.putLong(url);
    }
    out.end();
  }

  static Share read(Cursor in) {
    Share share =
        new Share(
            in.readLong(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            new long[in.readInt()]);
    Arrays.setAll(share.urls, unused -> in.readLong());
    return share;
  }
}
