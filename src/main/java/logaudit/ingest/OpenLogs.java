package logaudit.ingest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;
import logaudit.shuffle.Progress;
import org.jspecify.annotations.Nullable;

/**
 * Shares the logs among threads. Each takes a file of its own while there are any, so compressed
 * files are read in parallel, and then helps with one that is still open.
 */
final class OpenLogs {
  private final List<LogSource> sources;
  private final int firstIndex;
  private final Progress progress;
  private final List<Log> unfinished = new ArrayList<>();
  private int next;

  OpenLogs(List<LogSource> sources, int firstIndex, Progress progress) {
    this.firstIndex = firstIndex;
    this.sources = sources;
    this.progress = progress;
  }

  void readInto(Intake intake, BooleanSupplier stopped) {
    for (Log log; !stopped.getAsBoolean() && (log = take()) != null; ) {
      try {
        LogReader reader = log.reader();
        while (reader != null
            && !stopped.getAsBoolean()
            && intake.readBatch(firstIndex + log.index, reader)) {
          log.reportProgress(reader);
        }
      } finally {
        leave(log, intake);
      }
    }
  }

  private synchronized @Nullable Log take() {
    if (next < sources.size()) {
      unfinished.add(new Log(next++));
    }
    Log log = unfinished.stream().min(Comparator.comparingInt(each -> each.threads)).orElse(null);
    if (log != null) {
      log.threads++;
    }
    return log;
  }

  private synchronized void leave(Log log, Intake intake) {
    unfinished.remove(log);
    LogReader reader = log.reader;
    if (--log.threads == 0 && reader != null) {
      intake.endSource(firstIndex + log.index, reader.summary());
      reader.close();
    }
  }

  private final class Log {
    final int index;
    int threads;
    volatile @Nullable LogReader reader;
    private boolean tried;
    private long reported;

    Log(int index) {
      this.index = index;
    }

    /** Null for a thread that comes after another has failed to open it. */
    synchronized @Nullable LogReader reader() {
      if (!tried) {
        tried = true;
        reader = sources.get(index).open();
      }
      return reader;
    }

    synchronized void reportProgress(LogReader open) {
      long read = open.bytesRead();
      progress.advance(read - reported);
      reported = read;
    }
  }
}
