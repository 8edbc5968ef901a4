package logaudit.cli;

import java.nio.file.Path;
import logaudit.identity.CacheFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where address lists and DNS answers are kept. */
final class CacheOption {
  @Option(
      names = "--cache-dir",
      paramLabel = "DIR",
      description = "Keep address lists and DNS answers here (default: ~/.cache/logaudit).")
  private @Nullable Path folder;

  CacheFolder folder() {
    return folder == null ? CacheFolder.of(System.getenv()) : new CacheFolder(folder);
  }
}
