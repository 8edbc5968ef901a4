package logaudit.judge;

import java.io.Serializable;
import logaudit.robots.RobotsHistory;

/**
 * A host and the versions of its robots.txt.
 *
 * @param firstFile the index of its first version among all the sites' versions
 * @param host empty when neither the user nor the log names it
 * @param chosenBy why the file was taken to be this host's, as a phrase
 */
public record Site(int index, int firstFile, String host, String chosenBy, RobotsHistory history)
    implements Serializable {}
