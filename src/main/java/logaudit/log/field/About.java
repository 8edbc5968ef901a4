package logaudit.log.field;

import java.io.Serializable;
import logaudit.log.line.LogReader;

/**
 * What messages say about a format.
 *
 * @param agentAdvice how to make the server log the user agent
 */
public record About(String name, LogReader.Tier tier, String agentAdvice) implements Serializable {}
