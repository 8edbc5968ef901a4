package logaudit.fleet;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import logaudit.audit.kit.Network;
import logaudit.audit.result.Breakdown;
import logaudit.base.Section;
import logaudit.base.Words;
import logaudit.crawler.AgentNames;
import logaudit.judge.Context;

/** A fleet in sentences. */
final class FleetWords {
  private final Context context;
  private final AgentNames names;

  FleetWords(Context context) {
    this.context = context;
    names = new AgentNames(context.settings().table());
  }

  /** "made 1,204 requests from 377 addresses as Mobile Safari 13, ...". */
  String summary(Fleet fleet) {
    ZoneId zone = context.settings().zone();
    String first = Words.day(fleet.first(), zone);
    String last = Words.day(fleet.last(), zone);
    List<String> browsers = fleet.headers().stream().map(names::browser).distinct().toList();
    return "made "
        + Words.count(fleet.requests(), "request")
        + " from "
        + Words.count(fleet.addresses(), "address")
        + (browsers.isEmpty()
            ? ""
            : " as " + browsers.get(0) + (browsers.size() > 1 ? " and others" : ""))
        + (first.equals(last) ? " on " + first : " from " + first + " to " + last)
        + (fleet.bytes() == null ? "" : ", and took " + Words.size(fleet.bytes()))
        + (fleet.forbidden() == null || fleet.forbidden() == 0
            ? "."
            : "; robots.txt forbids "
                + Words.percent(fleet.forbidden(), fleet.requests())
                + " of them.");
  }

  Section.Part brief(Fleet fleet) {
    return new Section.Fact(fleet.id(), "It " + summary(fleet) + " " + fleet.evidence());
  }

  Section details(Fleet fleet, boolean introduced) {
    List<Section.Part> parts = new ArrayList<>(introduced ? List.of() : List.of(brief(fleet)));
    parts.add(
        new Section.Fact(
            "Requests",
            "logaudit requests lists them with --fleet "
                + fleet.id()
                + ", and logaudit block --fleets looks for a safe rule."));
    parts.add(new Section.Fact("Headers", fleet.headers()));
    parts.add(
        new Section.Fact(
            "Examples",
            fleet.examples().stream().map(example -> example.sources().get(0)).toList()));
    parts.add(Breakdown.hits("Sections", fleet.sections()));
    parts.add(Breakdown.hits("Top URLs", fleet.topUrls()));
    parts.add(Network.hits(fleet.networks()));
    return new Section("Fleet " + fleet.id(), true, parts);
  }
}
