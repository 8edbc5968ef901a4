package logaudit.cli;

import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import logaudit.audit.Audit;
import logaudit.audit.Report;
import logaudit.ingest.Intake;
import logaudit.ingest.Settings;
import logaudit.report.audit.AuditCsv;
import logaudit.report.audit.AuditHtml;
import logaudit.report.audit.AuditText;
import logaudit.report.kit.Json;
import logaudit.report.kit.Page;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "logaudit",
    customSynopsis = {"logaudit LOG... --robots SRC [OPTION...]", "   or: logaudit COMMAND ..."},
    description =
        "Find out, from a server's own log, which crawlers fetch what robots.txt forbids.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logaudit access.log --robots robots.txt",
      "  logaudit /var/log/nginx --robots https://shop.example --since 24h -o day.html",
      "  logaudit access.log --robots old.txt --robots new.txt@2026-08-08T09:00Z",
      "  logaudit access.log --robots robots.txt --fail-on violation",
      "",
      "Exit status: 0 done, 1 --fail-on was met, 2 the job could not be done."
    })
final class AuditCommand implements Callable<Integer> {
  @Mixin private RobotsOptions robots;
  @Mixin private OutputOptions output;
  @Mixin private RangeOptions range;
  @Mixin private WindowOption window;
  @Mixin private FailOnOption failOn;
  @Mixin private InputOptions input;

  @Override
  public Integer call() {
    return audit(plan -> input.replay(plan, Audit::of));
  }

  /** Runs the audit wherever {@code engine} does, and writes the report. */
  int audit(Function<Intake.Plan, Report> engine) {
    OutputOptions.Format format = output.format(OutputOptions.Format.values());

    output.protect(robots.files());
    Predicate<Report> fails = failOn.failure();
    Settings settings =
        input.settings(robots.loadIfGiven(), range.range(input.zone()), window.length());
    Report report = engine.apply(new Intake.Plan(settings, Audit.needs(settings)));
    output.write(
        out -> {
          switch (format) {
            case JSON -> Json.document(report, out);
            case CSV -> AuditCsv.write(report, out);
            case HTML -> AuditHtml.write(report, out);
            default -> new AuditText(report, !settings.chosen().isAll()).write(new Page(out));
          }
        });
    return fails.test(report) ? 1 : 0;
  }
}
