package logaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import logaudit.base.UserError;
import logaudit.report.Printable;
import logaudit.spark.Cluster;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

/** The job jar's entry point: the audit command, with Spark as its engine. */
@Command(
    name = "logaudit-spark",
    customSynopsis = "logaudit-spark [--master URL] LOG... --robots SRC [OPTION...]",
    description = {
      "Run the audit on Apache Spark.",
      "--master, --conf, --packages, --executor-memory and their like go to spark-submit."
    },
    footer = {
      "  logaudit-spark --master 'local[4]' 'logs/*.gz' --robots robots.txt",
      "  logaudit-spark --master yarn hdfs:///logs --robots robots.txt -o report.json"
    })
public final class SparkCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private AuditCommand audit;

  public static void main(String[] args) {
    CommandLine line = new CommandLine(new SparkCommand());
    CommandSpec spec = line.getCommandSpec();
    // Spark has its own settings for these.
    List.of("--threads", "--temp-dir").forEach(name -> spec.remove(spec.findOption(name)));
    PositionalParamSpec logs = spec.positionalParameters().get(0);
    String help = "A Hadoop path to a file or a folder, or a glob. HOST=LOG names its host.";
    spec.remove(logs).addPositional(logs.toBuilder().description(help).build());
    spec.addOption(OptionSpec.builder("-h", "--help").usageHelp(true).build());
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    line.setOut(out).setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    line.setExecutionExceptionHandler(
        (failure, command, parsed) -> {
          if (!(failure instanceof UserError)) {
            failure.printStackTrace(line.getErr());
          }
          line.getErr().println("logaudit: " + Printable.of(String.valueOf(failure.getMessage())));
          return 2;
        });
    int status = line.execute(args);
    out.flush();
    System.exit(status);
  }

  @Override
  public Integer call() {
    Path report = command.findOption("--output").getValue();
    if (report != null && !Files.isDirectory(report.toAbsolutePath().resolveSibling(""))) {
      throw new UserError("-o " + report + " is in no folder of this machine. Name a local file.");
    }
    InputOptions input = options(InputOptions.class);
    return audit.audit(
        plan ->
            Cluster.run(
                input.logs(),
                input.logSettings(),
                (runner, logs) -> {
                  options(OutputOptions.class)
                      .protect(
                          logs.stream().map(log -> log.name().replaceFirst("^file:", "")).toList());
                  return input.open(runner, logs, plan).audit();
                }));
  }

  private <T> T options(Class<T> kind) {
    return command.mixins().values().stream()
        .flatMap(mixin -> mixin.mixins().values().stream())
        .map(CommandSpec::userObject)
        .filter(kind::isInstance)
        .map(kind::cast)
        .findFirst()
        .orElseThrow();
  }
}
