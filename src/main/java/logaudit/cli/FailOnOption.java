package logaudit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import logaudit.audit.result.Report;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.UserError;
import logaudit.judge.UnreadInput;
import picocli.CommandLine.Option;

/** What makes an audit fail. */
final class FailOnOption {

  @Option(
      names = "--fail-on",
      paramLabel = "WHAT",
      split = ",",
      description =
          "Exit with 1 on: violation, a number of violations, uncertain, error, warning, or a finding's code.")
  private List<String> failOn = new ArrayList<>();

  Predicate<Report> failure() {
    Predicate<Report> met =
        failOn.stream().map(FailOnOption::condition).reduce(report -> false, Predicate::or);
    boolean needsVerdicts = failOn.stream().anyMatch(given -> !given.contains("-"));
    return report -> { // A finding such as crawl-trap needs no robots.txt.
      if (needsVerdicts && (report.robots().isEmpty() || report.judgedNothing())) {
        throw new UserError(
            "--fail-on cannot pass, because no request could be judged. Give the robots.txt for the log's host and time.");
      }
      if (!failOn.isEmpty() && !met.test(report)) {
        UnreadInput.warning(report.input().unreadableByReason(), report.input().lines())
            .ifPresent(
                warning -> {
                  throw new UserError("--fail-on cannot pass. " + warning);
                });
      }
      return met.test(report);
    };
  }

  private static Predicate<Report> condition(String given) {
    String word = given.strip().toLowerCase(Locale.ROOT);
    if (word.matches("\\d{1,18}")) {
      return report -> report.violations() >= Math.max(1, Long.parseLong(word));
    }
    return switch (word) {
      case "violation", "violations", "any" -> report -> report.violations() > 0;
      case "uncertain" ->
          report -> report.answerable().stream().anyMatch(entry -> entry.uncertain() > 0);
      case "error", "errors" -> hasFinding(finding -> finding.severity() == Severity.ERROR);
      case "warning", "warnings" -> hasFinding(finding -> finding.severity() != Severity.INFO);
      default -> {
        FindingCode code = auditCode(word, given);
        yield hasFinding(finding -> finding.code() == code);
      }
    };
  }

  private static FindingCode auditCode(String word, String given) {
    return Stream.of(FindingCode.values())
        .filter(code -> code.origin() == FindingCode.Origin.AUDIT && code.toString().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    "--fail-on cannot be \""
                        + given
                        + "\". Use violation, a number of violations, uncertain, error, warning or a finding's code."));
  }

  private static Predicate<Report> hasFinding(Predicate<Finding> kind) {
    return report -> report.findings().stream().anyMatch(kind);
  }
}
