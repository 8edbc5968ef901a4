package logaudit.dedup;

import java.io.Serializable;

/**
 * What the user said about how lines become requests.
 *
 * @param enabled false counts each line as a request
 */
public record Merging(boolean enabled) implements Serializable {
  public static final Merging LEARNT = new Merging(true);
}
