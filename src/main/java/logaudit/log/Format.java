package logaudit.log;

import java.io.Serializable;
import java.util.List;
import logaudit.log.line.LogReader;

/** One way to write requests down, with all that a file's head told about it. */
interface Format extends Serializable {
  /**
   * What messages say about a format.
   *
   * @param agentAdvice how to make the server log the user agent
   */
  record About(String name, LogReader.Tier tier, String agentAdvice) implements Serializable {}

  About about();

  /** What the report should say about a file in this format. */
  default List<String> notes(String file) {
    return List.of();
  }

  LogReader reader(LogStream stream, ReadOptions reading, long linesBefore);

  /** Any run of whole lines can be read without those before it. */
  boolean splittable();
}
