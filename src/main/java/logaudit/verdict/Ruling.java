package logaudit.verdict;

import java.io.Serializable;
import logaudit.robots.Rule;
import org.jspecify.annotations.Nullable;

/**
 * A verdict and its grounds.
 *
 * @param allowed by the main reading of the live file
 * @param rule the line that decides; for an uncertain verdict, the one that forbids
 * @param reason a fixed phrase, for every verdict but allowed and violation
 */
public record Ruling(Verdict verdict, boolean allowed, @Nullable Rule rule, @Nullable String reason)
    implements Serializable {

  public static final Ruling UNJUDGED =
      new Ruling(Verdict.UNJUDGED, true, null, "no robots.txt is known for that host and time");

  static final Ruling NO_RULE = new Ruling(Verdict.ALLOWED, true, null, null);
}
