package logaudit.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import logaudit.Hit;
import logaudit.audit.Audit;
import logaudit.audit.result.Report;
import logaudit.base.TimeRange;
import logaudit.base.UserError;
import logaudit.ingest.Needs;
import logaudit.ingest.Roster;
import logaudit.ingest.Settings;
import logaudit.ingest.TextCensus;
import logaudit.log.LogSettings;
import logaudit.log.LogSources;
import logaudit.log.line.LogSource;
import logaudit.report.kit.Json;
import logaudit.shuffle.Budget;
import logaudit.shuffle.LocalRunner;
import logaudit.shuffle.Progress;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import net.openhft.chronicle.core.analytics.AnalyticsFacade;
import org.apache.commons.io.file.PathUtils;

class PlanTest {
  private static final List<String> AGENTS =
      List.of(Hit.GPTBOT, Hit.GOOGLEBOT, Hit.FIREFOX, "Odd-bot/1.0");
  private static final Budget ROOMY = Budget.of(1);

  private Path folder;

  @BeforeTry
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("plan");
    Files.createDirectory(folder.resolve("temp"));
  }

  @AfterTry
  void removeFolder() throws IOException {
    PathUtils.deleteDirectory(folder);
  }

  /** Two layers, a fallback now and then, repeats and torn lines, spread over three files. */
  private static List<List<String>> traffic(Random random, int requests) {
    List<List<String>> files = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int number = 0; number < requests; number++) {
      long second = number / 3;
      String url =
          random.nextInt(20) == 0
              ? "/robots.txt"
              : (random.nextBoolean() ? "/cart/" : "/p?id=") + random.nextInt(40);
      String client = (random.nextBoolean() ? "192.0.2." : "2001:db8::") + (1 + number % 250);
      String agent = AGENTS.get(random.nextInt(AGENTS.size()));
      List<String> edge = files.get(2 * number / requests);
      if (random.nextInt(10) == 0) {
        edge.add(Hit.at(second, url).from(client).by(agent).http("2.0").status(421).toString());
      }
      edge.add(Hit.at(second, url).from(client).by(agent).toString());
      if (random.nextInt(4) > 0) {
        files
            .get(2)
            .add(
                Hit.at(second - random.nextInt(3), url)
                    .from(client)
                    .by(agent)
                    .http("1.0")
                    .toString());
      }
      if (random.nextInt(50) == 0) {
        edge.add("torn");
      }
    }
    return files;
  }

  private List<String> write(List<List<String>> files, boolean gzip) throws IOException {
    List<String> names = new ArrayList<>();
    for (List<String> lines : files) {
      Path path = folder.resolve(List.of("edge.log.1", "edge.log", "origin.log").get(names.size()));
      try (OutputStream out =
          gzip ? new GZIPOutputStream(Files.newOutputStream(path)) : Files.newOutputStream(path)) {
        out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
      }
      names.add(path.toString());
    }
    return names;
  }

  private Report audit(List<String> logs, TimeRange range, Budget budget, int batchBytes) {
    return audit(logs, Hit.ROBOTS, range, budget, batchBytes);
  }

  private Report audit(
      List<String> logs, String robots, TimeRange range, Budget budget, int batchBytes) {
    Settings settings = Plans.settings(List.of(Plans.version(robots, null)), range);
    List<LogSource> sources =
        LogSources.find(logs, LogSettings.defaults().withBatchBytes(batchBytes));
    try (LocalRunner runner = new LocalRunner(budget, folder.resolve("temp"), Progress.SILENT)) {
      return Audit.of(Plans.open(runner, sources, settings, Needs.NOTHING), Audit.References.NONE);
    }
  }

  private static String json(Report report) {
    StringWriter text = new StringWriter();
    Json.document(report, new PrintWriter(text));
    return text.toString();
  }

  @Property(tries = 25, seed = "1")
  void theReportDoesNotDependOnHowItWasComputed(
      @ForAll long seed, @ForAll boolean gzip, @ForAll boolean ranged) throws IOException {
    Random random = new Random(seed);
    List<List<String>> files = traffic(random, 600);
    TimeRange range =
        ranged
            ? TimeRange.of(Hit.START.plusSeconds(40), Hit.START.plusSeconds(150))
            : TimeRange.ALL;
    Report plain = audit(write(files, false), range, ROOMY, 1 << 20);
    List<String> logs = write(files, gzip);
    Collections.shuffle(logs, random);
    Budget tight =
        new Budget(
            1 + random.nextInt(4),
            random.nextInt(20_000),
            200 + random.nextInt(4_000),
            64 + random.nextInt(1_000),
            1_000);
    assertThat(json(audit(logs, range, tight, 100 + random.nextInt(5_000)))).isEqualTo(json(plain));
    // Three requests a second, whose copies may be stamped across the range's ends.
    assertThat(plain.input().requests()).isBetween(ranged ? 324L : 600, ranged ? 336L : 600);
    assertThat(folder.resolve("temp")).isEmptyDirectory();
  }

  @Example
  void addressesPastTheBudgetAreCountedOffTheHeap() throws IOException {
    List<String> logs = write(traffic(new Random(2), 3_000), false);
    Report offHeap = audit(logs, TimeRange.ALL, new Budget(2, 0, 1 << 20, 1 << 10, 100), 1 << 16);
    assertThat(offHeap.crawlers().get(0).addresses()).isGreaterThan(200);
    assertThat(json(offHeap)).isEqualTo(json(audit(logs, TimeRange.ALL, ROOMY, 1 << 16)));
    assertThat(AnalyticsFacade.isEnabled()).isFalse();
  }

  @Example
  void tooManyBotsArePooledAndTheBusiestKept() throws IOException {
    List<String> lines = new ArrayList<>();
    for (int number = 0; number < TextCensus.LIMIT + 500; number++) {
      lines.add(Hit.at(number, "/cart").by("Crawl" + number + "bot/1.0").toString());
      lines.add(Hit.at(number, "/cart").by("ZBusybot/1.0").toString());
    }
    Report report = audit(write(List.of(lines), false), TimeRange.ALL, Budget.of(2), 1 << 12);
    assertThat(report.crawlers()).hasSize(TextCensus.LIMIT + 1);
    assertThat(report.crawlers().subList(0, 2))
        .extracting(Report.Entry::name)
        .containsExactly("ZBusybot", Roster.POOL);
    assertThat(report.violations()).isEqualTo(lines.size());
  }

  @Example
  void aPooledBotIsJudgedByItsOwnGroupOrItsFamilys() throws IOException {
    List<String> lines = new ArrayList<>();
    for (int number = 0; number < 2 * TextCensus.LIMIT; number++) {
      lines.add(Hit.at(number, "/cart").by("Crawl" + number / 2 + "bot/1.0").toString());
    }
    for (String name : List.of("Namedbot", "Versionedbot", "YandexNewBot", "Strangebot")) {
      lines.add(Hit.at(lines.size(), "/cart").by(name + "/1.0").toString());
    }
    String robots =
        "User-agent: *\nDisallow: /cart\n\nUser-agent: Namedbot\nUser-agent: Versionedbot/1.0\nUser-agent: Yandex\nUser-agent: (other bots)\nAllow: /\n";

    Report report = audit(write(List.of(lines), false), robots, TimeRange.ALL, ROOMY, 1 << 12);

    assertThat(report.crawlers())
        .filteredOn(entry -> entry.name().equals(Roster.POOL))
        .extracting(Report.Entry::requests, Report.Entry::violations)
        .containsExactly(tuple(4L, 1L));
  }

  @Example
  void aTemporaryFolderThatFailsIsAClearError() throws IOException {
    List<String> logs = write(traffic(new Random(3), 100), false);
    Files.delete(folder.resolve("temp"));
    assertThatThrownBy(
            () -> audit(logs, TimeRange.ALL, new Budget(2, 0, 1 << 20, 64, 100), 1 << 16))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("--temp-dir");
  }
}
