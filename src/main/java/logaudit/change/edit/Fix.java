package logaudit.change.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import logaudit.robots.RobotsFile;

/**
 * A corrected robots.txt, and the account of it.
 *
 * @param robots the file that was corrected
 * @param edits one sentence for each edit; line numbers are the original's
 * @param named the violators that now have a group of their own
 * @param disallowed the crawlers to which the file now forbids everything, as the user asked
 * @param leftAlone what no safe edit could mend, and why
 * @param replayed the crawler requests that were judged by both files, none of which gained access
 */
public record Fix(
    int schema,
    String host,
    String robots,
    List<String> edits,
    List<String> named,
    List<String> disallowed,
    List<String> leftAlone,
    long replayed,
    List<String> notes,
    @JsonIgnore RobotsFile original,
    @JsonIgnore RobotsFile corrected) {

  @JsonProperty
  public String robotsTxt() {
    return new String(corrected.bytes(), UTF_8);
  }
}
