package logaudit.report.audit;

import java.util.List;
import java.util.Optional;
import logaudit.audit.result.Report;
import logaudit.base.FindingCode;
import logaudit.base.Section;
import logaudit.identity.Identity;
import logaudit.ingest.Roster;

/** The one thing that the site's owner should do next, with what to paste or run. */
record NextStep(Report report, Rerun rerun) {
  private static final int MAX_RULES = 12;

  /** Empty when there is nothing to do. */
  List<Section.Part> parts() {
    Optional<Report.Entry> violator =
        AuditWords.violators(report).stream()
            .filter(
                entry ->
                    entry.violationDetail() != null
                        && entry.violationDetail().nowRefused() == null
                        && entry.violationDetail().refused() < entry.violations())
            .findFirst();
    if (violator.isPresent()) {
      return stop(violator.get());
    }
    if (report.has(FindingCode.ROBOTS_NEVER_SERVED)
        && report.answerable().stream().noneMatch(entry -> entry.violations() > 0)) {
      return List.of(
          say(
              "Publish the file: open /robots.txt on your site in a browser, and make sure that it shows your rules."));
    }
    if (!report.proposedRules().isEmpty()) {
      return closeTrap();
    }
    if (report.robots().isEmpty() && !report.answerable().isEmpty()) {
      return List.of(
          say(
              "To see who breaks your rules, add --robots with your robots.txt or your site's address."));
    }
    if (!report.unjudgedHosts().isEmpty()) {
      return List.of(
          say("Judge the other hosts by their own files: add --robots HOST=FILE for each."));
    }
    return List.of();
  }

  private List<Section.Part> stop(Report.Entry violator) {
    String name = violator.name();
    if (violator.identity() == Identity.CLAIMED
        && 2 * violator.outcomes().requestsWithoutAddress() > violator.requests()) {
      return List.of(
          say(
              "Mend the log first: it hides most of "
                  + name
                  + "'s addresses, and anybody can use that name. Have the server log each visitor's real address"
                  + (report.has(FindingCode.ADDRESSES_HIDDEN) ? " (see addresses-hidden)." : ".")));
    }
    if (violator.group().equals("*") && !Roster.standsForMany(name)) {
      return List.of(
          say(
              "Give "
                  + name
                  + " a group of its own in robots.txt, with all the rules of *. If it goes on after a day, refuse it with logaudit block."),
          new Section.Code(
              "This writes the new file:", rerun.command("fix", "-o", "robots-new.txt")));
    }
    return List.of(
        say(
            "No edit of robots.txt will stop "
                + name
                + ", so have the server refuse it the forbidden pages."),
        new Section.Code(
            "This writes the rules, for nginx, apache, caddy or cloudflare:",
            rerun.command("block", "--server", "nginx")));
  }

  private List<Section.Part> closeTrap() {
    List<String> rules = report.proposedRules();
    boolean onlyStar =
        report.answerable().stream()
            .allMatch(entry -> entry.group().equals("*") || entry.group().isEmpty());
    return List.of(
        say("Close the crawl trap in robots.txt."),
        new Section.Code(
            (rules.size() > MAX_RULES
                    ? "The JSON has all the rules. Add these "
                    : "Add these lines ")
                + (onlyStar ? "under User-agent: *" : "under each User-agent group")
                + ", and save it as robots-new.txt:",
            rules.stream().limit(MAX_RULES).toList()),
        new Section.Code(
            "Then try it on this log before you publish it:",
            report.robots().isEmpty()
                ? List.of()
                : rerun.command("whatif", "--proposed", "robots-new.txt")));
  }

  private static Section.Part say(String sentence) {
    return new Section.Fact("Next", sentence);
  }
}
