package logaudit.crawler;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Who a user agent says it is.
 *
 * @param crawler null for a person and for an unnamed bot
 */
public record Claim(Kind kind, @Nullable Crawler crawler) implements Serializable {
  static final Claim PERSON = new Claim(Kind.PERSON, null);
  static final Claim UNNAMED = new Claim(Kind.UNNAMED, null);

  /** How much the header tells. */
  public enum Kind {
    PERSON,
    /** A crawler of the table. */
    KNOWN,
    /** A bot that the table lacks, under its own product token. */
    OTHER,
    /** A bot whose header shows no token. {@link AgentNames} may find a name for it. */
    UNNAMED
  }
}
