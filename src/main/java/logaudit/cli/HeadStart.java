package logaudit.cli;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import logaudit.base.net.CdnRanges;
import logaudit.crawler.CrawlerTable;

/**
 * Loads the largest built-in tables on a second thread, while the first is busy with the options.
 */
final class HeadStart {
  private static final FutureTask<CrawlerTable> CRAWLERS =
      new FutureTask<>(() -> CrawlerTable.load(null));

  private HeadStart() {}

  static void begin() {
    Thread loader =
        new Thread(
            () -> {
              CRAWLERS.run();
              CdnRanges.load(null);
            },
            "logaudit-tables");
    loader.setDaemon(true);
    loader.start();
  }

  static CrawlerTable crawlers() {
    CRAWLERS.run();
    try {
      return CRAWLERS.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
