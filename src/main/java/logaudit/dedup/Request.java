package logaudit.dedup;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One client's fetch of one URL, across all layers and protocol fallbacks. The fold fills the same
 * instance again for each request.
 */
public final class Request {
  /** The outermost line of the last attempt: what the client sent, and what it got. */
  public Line line = new Line();

  /** The earliest stamp of its lines. */
  public long time;

  /** Empty when no layer logs one. */
  public String host = "";

  public int copies;
  public int failedAttempts;

  /** How many of the merged lines might be requests of their own. */
  public int doubtfulMerges;

  /** It might be a copy or a failed attempt of another request. */
  public boolean mayBeCopy;

  /** It may be an inner layer's rewritten copy, so its URL may not be what the client sent. */
  public boolean urlInDoubt;

  /** The lowest position of its lines. */
  public long position;

  void gather(Line outermost) {
    line = outermost;
    time = outermost.stamp;
    host = outermost.host;
    position = outermost.position;
    urlInDoubt = outermost.urlInDoubt || (outermost.doubts & Line.URL_IN_DOUBT) != 0;
    int sharedDoubts = outermost.doubts;
    copies = 0;
    failedAttempts = 0;
    doubtfulMerges = 0;
    for (Line source = outermost.nextSource; source != null; source = source.nextSource) {
      time = Math.min(time, source.stamp);
      position = Math.min(position, source.position);
      if (host.isEmpty() && isSiteName(source.host)) {
        host = source.host;
      }
      if (source.role == Line.Role.COPY) {
        copies++;
      } else {
        failedAttempts++;
      }
      doubtfulMerges += source.mayBeSeparate ? 1 : 0;
      if (sharedDoubts != 0 && source.lane.signs() == outermost.lane.signs()) {
        sharedDoubts &= source.doubts;
      }
    }
    mayBeCopy = outermost.mayBeCopy || (sharedDoubts & Line.MAY_BE_COPY) != 0;
  }

  public int lines() {
    return 1 + copies + failedAttempts;
  }

  /** All its lines, in the order of their positions. They are pooled: copy what you keep. */
  public List<Line> sourceLines() {
    List<Line> sources = new ArrayList<>(lines());
    for (Line source = line; source != null; source = source.nextSource) {
      sources.add(source);
    }
    sources.sort(Comparator.comparingLong(source -> source.position));
    return sources;
  }

  public long[] sources() {
    return sourceLines().stream().mapToLong(source -> source.position).toArray();
  }

  /** False for no host, an IP address, or an internal name such as "localhost" or "backend". */
  public static boolean isSiteName(String host) {
    return !host.isEmpty() && hasDomain(host);
  }

  private static boolean hasDomain(String host) {
    return host.indexOf('.') > 0 && Character.isLetter(host.charAt(host.length() - 1));
  }
}
