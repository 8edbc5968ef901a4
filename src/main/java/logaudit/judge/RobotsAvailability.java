package logaudit.judge;

import java.io.Serializable;
import logaudit.base.TimeRange;
import org.jspecify.annotations.Nullable;

/** When the log shows that one operator may not have had the robots.txt that judges it. */
final class RobotsAvailability implements Serializable {
  private static final long serialVersionUID = 1;

  final Spans refused = new Spans();
  final Spans outage = new Spans();
  final Spans outageWithoutCopy = new Spans();

  /** The log shows that the given file was being served only within this time. */
  TimeRange served = TimeRange.ALL;

  boolean isOutage(long time) {
    return outage.contains(time);
  }

  @Nullable String doubt(long time) {
    if (!served.contains(time)) {
      return "the logged size of robots.txt shows that another version was in force";
    }
    if (refused.contains(time)) {
      return "its last fetch of robots.txt got a 4xx, so the rules were not delivered";
    }
    return outageWithoutCopy.contains(time)
        ? "robots.txt was unreachable, and it may have had no earlier copy to go by"
        : null;
  }
}
