package logaudit.audit;

import java.time.Duration;
import logaudit.ingest.Needs;
import logaudit.ingest.ReadLogs;
import logaudit.ingest.Settings;
import logaudit.judge.Context;
import logaudit.judge.Pipeline;
import logaudit.shuffle.Runner;

/** Runs the audit on logs that have been read. */
public final class Audit {
  private Audit() {}

  public static Needs needs(Settings settings) {
    return Needs.NOTHING;
  }

  public static Report of(Pipeline pipeline) {
    Context context = pipeline.context();
    Runner runner = pipeline.runner();
    ReadLogs logs = pipeline.logs();
    Settings settings = context.settings();
    Duration length = settings.window();
    Windows windows =
        length == null
            ? Windows.readable(context.coverage(), settings.zone())
            : new Windows(length, settings.zone());
    Runner.Output<AuditPasses.Tallied> first =
        runner.run(logs.records(), AuditPasses.tally(logs.layout(), context, pipeline.hosts()));
    Timelines timelines =
        runner.run(first.records(), AuditPasses.inOrder(context, windows)).summary();
    first.records().discard();
    AuditPasses.Tallied tallied = first.summary();
    return new Reporter(context, tallied.tally, timelines)
        .report(logs.summary(tallied.duplicates, tallied.crowded), windows);
  }
}
