package logaudit.cli;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import logaudit.base.UserError;
import logaudit.dedup.Merging;
import logaudit.log.LogArgument;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How lines become requests. */
final class MergeOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--no-dedup", description = "Count each line as a request.")
  private boolean noDedup;

  @Option(
      names = "--inner",
      paramLabel = "LOG",
      description = "This log's server lies behind the others. Repeatable.")
  private List<String> inner = new ArrayList<>();

  @Option(names = "--independent", description = "No log copies another's requests.")
  private boolean independent;

  Merging merging() {
    if (!inner.isEmpty() && (independent || noDedup)) {
      throw new UserError(
          "--inner and "
              + (independent ? "--independent" : "--no-dedup")
              + " contradict each other. Give one.");
    }
    Merging merging = new Merging(!noDedup, locations(inner), independent);
    merging.requireInnerAmong(inputs(merging.inner()));
    return merging;
  }

  /** The LOG arguments, and those of these paths that lie in one of their folders. */
  private List<String> inputs(List<String> paths) {
    List<String> logs =
        locations(
            command.positionalParameters().stream()
                .flatMap(parameter -> parameter.originalStringValues().stream())
                .toList());
    List<String> inputs = new ArrayList<>(logs);
    for (String path : paths) {
      // A cluster's files are checked once they are listed.
      if (logs.stream()
          .anyMatch(
              log ->
                  Merging.isUri(log) || (Merging.covers(log, path) && new File(path).exists()))) {
        inputs.add(path);
      }
    }
    return inputs;
  }

  private static List<String> locations(List<String> arguments) {
    return arguments.stream().map(argument -> LogArgument.parse(argument).location()).toList();
  }
}
