package logaudit.cli;

import java.time.Duration;
import logaudit.base.Times;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How an audit is cut into windows. */
final class WindowOption {
  @Option(
      names = "--window",
      paramLabel = "LENGTH",
      description = "Such as 10m, 1h or 1d (default: whatever gives a readable number of windows).")
  private @Nullable String window;

  @Nullable Duration length() {
    return window == null ? null : Times.duration(window);
  }
}
