package logaudit.cli;

import static logaudit.Run.logaudit;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import logaudit.Run;
import logaudit.crawler.CrawlerTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrawlersCommandTest {
  @TempDir Path rules;

  @Test
  void listsTheTableInOneHundredColumns() {
    String table = logaudit("crawlers").out();
    assertThat(table).containsPattern("Applebot +Apple +search +yes +Googlebot, \\* +both");
    assertThat(table.lines()).allMatch(line -> line.length() <= 100);
  }

  @Test
  void itsCsvReadsBackAsTheSameTable() {
    assertThat(logaudit("crawlers", "-o", rules.resolve("crawlers.csv")).status()).isZero();
    // The guard against formulas puts an apostrophe into a header that holds ";+".
    assertThat(CrawlerTable.load(rules).all())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("exampleAgent")
        .isEqualTo(CrawlerTable.load(null).all());
  }

  @Test
  void aUsersRowAmendsOnlyTheCellsThatItFills() throws IOException {
    Files.writeString(rules.resolve("crawlers.csv"), "Name;Cache hours\napplebot;0,5\nShopBot\n");
    assertThat(logaudit("crawlers", "Applebot", "ShopBot/2.0", "--rules", rules).out())
        .contains("30 minutes", "Applebot, then Googlebot, then *", "ShopBot, then *");
  }

  @Test
  void aBadValueIsNamedWithItsLineAndTheChoices() throws IOException {
    Files.writeString(rules.resolve("crawlers.csv"), "name,purpose\n\nShopBot,shopping\n");
    Run run = logaudit("crawlers", "--rules", rules);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("crawlers.csv:3: purpose cannot be \"shopping\"", "ai-search");
  }

  @Test
  void anUnknownNameGetsSuggestions() {
    assertThat(logaudit("crawlers", "openai").err()).contains("GPTBot");
  }
}
