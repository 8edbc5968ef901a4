package logaudit.cli;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import logaudit.base.UserError;
import logaudit.evidence.Evidence;
import logaudit.evidence.EvidencePasses;
import logaudit.ingest.Intake;
import logaudit.ingest.Needs;
import logaudit.ingest.Settings;
import logaudit.judge.Judged;
import logaudit.report.audit.EvidenceReport;
import logaudit.report.kit.Json;
import logaudit.verdict.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "requests",
    description = "List the evidence: one row for each crawler request, with its source lines.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logaudit requests access.log --robots robots.txt --verdict violation",
      "  logaudit requests access.log --robots robots.txt --crawler GPTBot -o gpt.csv"
    })
final class RequestsCommand implements Callable<Integer> {
  private static final int STATUSES = 1 << 10;

  @Mixin private RobotsOptions robots;

  @Option(
      names = "--verdict",
      paramLabel = "VERDICT",
      split = ",",
      description = "Only allowed, violation, exempt, grace, uncertain or unjudged. Repeatable.")
  private List<Verdict> verdicts = new ArrayList<>();

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      split = ",",
      description = "Only this status, such as 404, or a class, such as 5xx. Repeatable.")
  private List<String> statuses = new ArrayList<>();

  @Option(names = "--all", description = "List the requests with a browser's header too.")
  private boolean all;

  @Mixin private OutputOptions output;
  @Mixin private RangeOptions range;
  @Mixin private InputOptions input;

  @Override
  public Integer call() {
    OutputOptions.Format format =
        output.format(
            OutputOptions.Format.TEXT, OutputOptions.Format.JSON, OutputOptions.Format.CSV);

    output.protect(robots.files());
    Settings settings = input.settings(robots.loadIfGiven(), range.range(input.zone()), null);
    BitSet wanted = wantedStatuses();
    return input.replay(
        new Intake.Plan(settings, Needs.ALL_TEXT),
        pipeline -> {
          output.write(
              out -> {
                Consumer<Evidence> rows =
                    switch (format) {
                      case JSON -> row -> Json.line(row, out);
                      case CSV -> EvidenceReport.csv(out);
                      default -> EvidenceReport.text(out, settings.zone());
                    };
                EvidencePasses.list(
                    pipeline,
                    judged -> wanted.get(judged.request.line.status) && isChosen(judged),
                    output.masksAddresses(),
                    row -> {
                      if (!output.isAbandoned()) {
                        rows.accept(row);
                      }
                    });
              });
          return 0;
        });
  }

  private boolean isChosen(Judged judged) {
    return judged.crawler == null
        ? all && verdicts.isEmpty()
        : verdicts.isEmpty() || verdicts.contains(judged.ruling.verdict());
  }

  private BitSet wantedStatuses() {
    BitSet wanted = new BitSet();
    wanted.set(0, statuses.isEmpty() ? STATUSES : 0);
    for (String given : statuses) {
      String status = given.strip().toLowerCase(Locale.ROOT);
      if (!status.matches("\\d(\\d\\d|xx)")) {
        throw new UserError("--status cannot be '" + given + "'. Write it as 404 or 5xx.");
      }
      wanted.set(
          Integer.parseInt(status.replace('x', '0')),
          Integer.parseInt(status.replace('x', '9')) + 1);
    }
    return wanted;
  }
}
