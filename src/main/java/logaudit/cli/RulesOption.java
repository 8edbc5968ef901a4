package logaudit.cli;

import java.nio.file.Path;
import logaudit.crawler.CrawlerTable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The user's own rule tables. */
final class RulesOption {
  @Option(
      names = "--rules",
      paramLabel = "DIR",
      description = "A folder of tables, such as crawlers.csv, that add to the built-in ones.")
  private @Nullable Path folder;

  private @Nullable CrawlerTable table;

  CrawlerTable table() {
    if (table == null) {
      table = folder == null ? HeadStart.crawlers() : CrawlerTable.load(folder);
    }
    return table;
  }

  @Nullable Path folder() {
    return folder;
  }
}
