package logaudit.cli;

import java.util.concurrent.Callable;
import logaudit.block.BlockPlan;
import logaudit.block.BlockPlanner;
import logaudit.ingest.Intake;
import logaudit.ingest.Needs;
import logaudit.ingest.Settings;
import logaudit.report.change.BlockReport;
import logaudit.report.kit.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "block",
    description = "Print server rules that refuse the violators what robots.txt forbids them.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logaudit block access.log --robots robots.txt --server nginx -o crawlers.conf",
      "  logaudit block access.log --robots robots.txt --server cloudflare --crawler Bytespider"
    })
final class BlockCommand implements Callable<Integer> {
  @Mixin private RobotsOptions robots;

  @Option(
      names = "--server",
      required = true,
      paramLabel = "NAME",
      description = "nginx, apache, caddy or cloudflare.")
  private BlockPlan.Server server;

  @Mixin private OutputOptions output;
  @Mixin private RangeOptions range;
  @Mixin private InputOptions input;

  @Override
  public Integer call() {
    OutputOptions.Format format =
        output.format(OutputOptions.Format.TEXT, OutputOptions.Format.JSON);
    output.protect(input.logs());
    output.protect(robots.files());
    Settings asked = input.settings(robots.load(), range.range(input.zone()), null);
    BlockPlan block =
        input.replay(
            new Intake.Plan(asked.forEveryCrawler(), Needs.ALL_TEXT),
            pipeline ->
                new BlockPlanner(pipeline.context(), pipeline, asked.chosen()).plan(server));
    BlockReport report = BlockReport.of(block);
    output.write(
        out -> {
          if (format == OutputOptions.Format.JSON) {
            Json.document(report, out);
          } else {
            out.print(report.config());
          }
        });
    return 0;
  }
}
