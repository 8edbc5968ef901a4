package logaudit.robots;

import java.util.List;

/**
 * A run of User-agent lines and what follows it, up to the next run.
 *
 * @param body every other line that has a field, even one that stands between the agents
 */
public record Group(List<RobotsLine> agents, List<RobotsLine> body) {}
