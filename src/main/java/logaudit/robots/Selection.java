package logaudit.robots;

import java.util.List;

/**
 * The groups that one token selects, merged.
 *
 * @param token "*", the token as the file spells it, or empty when no group applies
 * @param agents the User-agent lines that name the token
 * @param rules in the file's order
 * @param extensions lines such as Content-Signal
 * @param compiled the same instance wherever a file's rules mean the same
 */
public record Selection(
    String token,
    List<RobotsLine> agents,
    List<Rule> rules,
    List<RobotsLine> crawlDelays,
    List<RobotsLine> extensions,
    RuleSet compiled) {}
