package logaudit.log.line;

import java.io.Serializable;
import java.util.List;

/** One open log. Several threads may call {@link #readBatch} at once, each with its own sink. */
public interface LogReader extends AutoCloseable {
  /** How near to the client the server stands that writes a format. Outermost first. */
  enum Tier {
    CDN,
    BALANCER,
    SERVER
  }

  /**
   * What reading showed.
   *
   * @param lines the number of the last line, counting blank and header lines
   * @param notes sentences for the report, such as that the archive was cut short
   */
  record Summary(String format, Tier tier, long lines, List<String> notes)
      implements Serializable {}

  /** Parses the next run of lines into the sink. Returns false, having sent none, at the end. */
  boolean readBatch(LineSink sink);

  /** Stored bytes consumed so far, for progress. */
  long bytesRead();

  /** Complete once every call of {@link #readBatch} has returned. */
  Summary summary();

  @Override
  void close();
}
