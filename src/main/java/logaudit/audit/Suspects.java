package logaudit.audit;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import logaudit.base.Address;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Mergeable;
import logaudit.base.TopList;
import logaudit.base.Words;
import logaudit.crawler.AgentNames;
import logaudit.dedup.Line;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.verdict.Verdict;

/**
 * Clients that call themselves browsers yet walk forbidden URLs with no referer and no assets. They
 * are grouped by address, by user agent and all together, to catch those that rotate either.
 */
public final class Suspects implements Mergeable<Suspects> {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 5;
  private static final int MIN_URLS = 20;
  private static final int MIN_URLS_OF_ALL = 50;

  /**
   * A group's share of all browser requests, below which caches and privacy settings explain it.
   */
  private static final int AGENT_ONE_IN = 100;

  private static final int ALL_ONE_IN = 20;

  /** Below this share of assets, they are served elsewhere and their absence shows nothing. */
  private static final int ASSETS_ONE_IN = 50;

  /** What a group's requests have in common. */
  public enum Basis {
    ADDRESS,
    AGENT,
    NOTHING
  }

  /** Suspect requests that share a basis. The first one gives the agent, address and position. */
  public record Group(
      Basis basis,
      long requests,
      long urls,
      long addresses,
      String agent,
      Address address,
      long position)
      implements Serializable, Comparable<Group> {
    @Override
    public int compareTo(Group other) {
      return urls != other.urls
          ? Long.compare(other.urls, urls)
          : Long.compare(position, other.position);
    }
  }

  private final Map<Basis, TopList<Group>> largest = new EnumMap<>(Basis.class);

  static boolean isUnattributedForbidden(Judged judged) {
    return judged.crawler == null
        && judged.rules != null
        && judged.rules.judge(judged.target()).verdict() == Verdict.VIOLATION;
  }

  public static boolean isSuspect(Judged judged, Context context) {
    Line line = judged.request.line;
    return line.barePage
        && !line.clientUnknown
        && !context.browsing().contains(line.client)
        && isUnattributedForbidden(judged);
  }

  public void add(Group group) {
    if (group.urls >= MIN_URLS) {
      largest.computeIfAbsent(group.basis, unused -> new TopList<>(SHOWN)).offer(group);
    }
  }

  @Override
  public void merge(Suspects other) {
    other.largest.values().forEach(groups -> groups.items().forEach(this::add));
  }

  List<Finding> findings(Context context, Tally tally) {
    List<Group> shown = new ArrayList<>(of(Basis.ADDRESS));
    for (Basis basis : List.of(Basis.AGENT, Basis.NOTHING)) {
      for (Group group : of(basis)) {
        long explained =
            shown.stream()
                .filter(other -> basis == Basis.NOTHING || other.agent.equals(group.agent))
                .mapToLong(Group::requests)
                .sum();
        boolean large =
            basis == Basis.AGENT
                ? group.requests * AGENT_ONE_IN >= tally.people
                : group.requests * ALL_ONE_IN >= tally.people && group.urls >= MIN_URLS_OF_ALL;
        // People return to the same few URLs, and a crawler moves on.
        if (large && 2 * explained < group.requests && 2 * group.urls > group.requests) {
          shown.add(group);
        }
      }
    }
    long others = tally.people - tally.unattributedForbidden;
    if (tally.peopleAssets == 0 || tally.peopleAssets * ASSETS_ONE_IN < others) {
      return List.of();
    }
    AgentNames names = new AgentNames(context.settings().table());
    return shown.stream().map(group -> finding(group, context, names)).toList();
  }

  private List<Group> of(Basis basis) {
    TopList<Group> groups = largest.get(basis);
    return groups == null ? List.of() : groups.items();
  }

  private static Finding finding(Group group, Context context, AgentNames names) {
    String who =
        group.basis == Basis.ADDRESS
            ? group.address + ", which calls itself "
            : Words.count(group.addresses, "address")
                + " that call themselves "
                + (group.basis == Basis.AGENT ? "" : "browsers such as ");
    return new Finding(
        FindingCode.DISGUISED_CRAWLER,
        Severity.INFO,
        null,
        null,
        "A crawler may be posing as a browser. "
            + who
            + names.browser(group.agent)
            + (group.basis == Basis.ADDRESS ? "," : "")
            + " made "
            + Words.count(group.requests, "request")
            + " for "
            + Words.count(group.urls, "URL")
            + " that the * group forbids, with no referer and no page assets, first at "
            + context.cite(group.position)
            + ". This is a suspicion, and counts as no violation.",
        "Look at the requests with: logaudit requests --all");
  }
}
