package logaudit.cli;

import java.time.Duration;
import logaudit.shuffle.Progress;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a bar with the time left on standard error, once a run on a terminal has proved long. */
final class TerminalProgress implements Progress, AutoCloseable {
  private static final long QUIET_NANOS = 1_000_000_000;
  private static final int MB = 1 << 20;
  private static final int WIDTH = 79;

  private final long started = System.nanoTime();

  // Java 17 can ask only about standard input and output together, so the launcher says.
  private final boolean onTerminal = Boolean.getBoolean("logaudit.terminal");

  private @Nullable ProgressBar bar;
  private String step = "";
  private long stepStarted;
  private long total;
  private long done;

  @Override
  public synchronized void begin(String name, long bytes) {
    close();
    step = name;
    stepStarted = System.nanoTime();
    total = bytes;
    done = 0;
  }

  @Override
  public synchronized void advance(long bytes) {
    done += bytes;
    long now = System.nanoTime();
    boolean worthShowing =
        now - started > QUIET_NANOS
            && (total < 0 || 2 * done < total || now - stepStarted > QUIET_NANOS);
    if (bar == null && worthShowing && done != total && onTerminal) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(step)
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(now - stepStarted))
              .setUnit(" MB", MB)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .clearDisplayOnFinish()
              .build();
    }
    if (bar != null) {
      bar.stepTo(done);
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
