package logaudit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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
  @Mixin private RobotsOptions robots;

  @Option(
      names = "--verdict",
      paramLabel = "VERDICT",
      split = ",",
      description = "Only allowed, violation, exempt, grace, uncertain or unjudged. Repeatable.")
  private List<Verdict> verdicts = new ArrayList<>();

  @Option(names = "--all", description = "List people's requests too.")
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
                    this::isChosen,
                    output.masksAddresses() ? row -> rows.accept(row.withoutClientName()) : rows);
              });
          return 0;
        });
  }

  private boolean isChosen(Judged judged) {
    return judged.crawler == null
        ? all && verdicts.isEmpty()
        : verdicts.isEmpty() || verdicts.contains(judged.ruling.verdict());
  }
}
