package logaudit.cli;

import logaudit.dedup.Merging;
import picocli.CommandLine.Option;

/** How lines become requests. */
final class MergeOptions {
  @Option(names = "--no-dedup", description = "Count each line as a request.")
  private boolean noDedup;

  Merging merging() {
    return new Merging(!noDedup);
  }
}
