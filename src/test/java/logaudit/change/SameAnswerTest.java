package logaudit.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import logaudit.Hit;
import logaudit.base.net.AddressRanges;
import logaudit.block.BlockPlan;
import logaudit.block.BlockPlanner;
import logaudit.change.compare.Comparer;
import logaudit.change.edit.Fixer;
import logaudit.change.edit.WhatifStudy;
import logaudit.crawler.CrawlerChoice;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.judge.Pipeline;
import logaudit.judge.Replay;
import logaudit.judge.Study;
import logaudit.judge.TargetSite;
import logaudit.report.change.BlockReport;
import logaudit.report.kit.Json;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsVersion;
import logaudit.shuffle.Budget;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.SerializationUtils;

/** compare, whatif, fix and block give one answer for any threads, spill budget and file order. */
class SameAnswerTest {
  private static final String OLD = "User-agent: *\nDisallow: /cart\nDisallow: /old\n";
  private static final String NEW = "User-agent: *\nDisallow: /cart\nDisallow: /p\n";
  private static final int REQUESTS = 900;

  private Path folder;

  @BeforeTry
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("same");
  }

  @AfterTry
  void removeFolder() throws IOException {
    PathUtils.deleteDirectory(folder);
  }

  @Property(tries = 8, seed = "2")
  void theAnswersDoNotDependOnHowTheyWereComputed(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<Path> logs = traffic(random);
    String plain = answers(logs, Budget.of(1), pipeline -> pipeline);
    assertThat(plain)
        .contains(
            "return 403",
            "Impostors of Googlebot",
            "User-agent: GPTBot",
            "gains-access",
            "KindBot");
    Collections.shuffle(logs, random);
    Budget tight =
        new Budget(
            2 + random.nextInt(3),
            random.nextInt(20_000),
            200 + random.nextInt(4_000),
            64 + random.nextInt(1_000),
            1_000);
    assertThat(answers(logs, tight, pipeline -> pipeline)).isEqualTo(plain);
    assertThat(answers(logs, Budget.of(1), pipeline -> inParts(pipeline, random))).isEqualTo(plain);
  }

  /** One thread may finish a small log alone, so this deals the URLs out and merges by hand. */
  private static Replay inParts(Pipeline pipeline, Random random) {
    return new Replay() {
      @Override
      public <S extends Study<S>> S study(Study.Factory<S> factory) {
        List<S> parts = new ArrayList<>();
        for (int part = 0; part < 3; part++) {
          int wanted = part;
          S study = pipeline.study(context -> new Part<>(factory.create(context), wanted)).study;
          parts.add(SerializationUtils.clone(study));
        }
        Collections.shuffle(parts, random);
        parts.subList(1, parts.size()).forEach(parts.get(0)::merge);
        return parts.get(0);
      }
    };
  }

  private record Part<S extends Study<S>>(S study, int number) implements Study<Part<S>> {
    @Override
    public void add(Judged judged) {
      if (Math.floorMod(Arrays.hashCode(judged.target()), 3) == number) {
        study.add(judged);
      }
    }

    @Override
    public void endUrl() {
      study.endUrl();
    }

    @Override
    public void merge(Part<S> other) {
      study.merge(other.study);
    }
  }

  private List<Path> traffic(Random random) throws IOException {
    List<List<String>> files = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int number = 0; number < REQUESTS; number++) {
      int version = random.nextInt(60);
      List<String> agents =
          List.of(
              Hit.GPTBOT,
              Hit.GOOGLEBOT,
              Hit.FIREFOX,
              "curl/8.5.0",
              "Mozilla/5.0 (X11) Gecko/1 Shelf/" + version + " +http://shelf.example/bot",
              "Mozilla/5.0 KindBot/" + version + " (compatible; GPTBot/1.2)");
      String agent = agents.get(random.nextInt(agents.size()));
      String url = List.of("/cart/", "/old/", "/p/", "/free/").get(random.nextInt(4)) + version;
      Hit hit =
          Hit.at(
                  10L * number,
                  version == 0 ? "/robots.txt" : agent.contains("Kind") ? "/free/" + version : url)
              .by(agent)
              .host(random.nextInt(10) == 0 ? "blog.example" : "shop.example")
              .status(random.nextInt(5) == 0 && version > 0 ? 403 : 200);
      if (agent.equals(Hit.GOOGLEBOT)) {
        hit.from((random.nextBoolean() ? "66.249.66." : "5.9.0.") + (1 + version));
      }
      files.get(files.size() * number / REQUESTS).add(hit.toString());
    }
    List<Path> logs = new ArrayList<>();
    for (List<String> lines : files) {
      logs.add(Files.write(folder.resolve("access.log." + (files.size() - logs.size())), lines));
    }
    return logs;
  }

  private static String answers(
      List<Path> logs, Budget budget, Function<Pipeline, Replay> replays) {
    RobotsVersion old = version(OLD, null);
    List<RobotsVersion> versions = List.of(old, version(NEW, Hit.START.plusSeconds(5L * REQUESTS)));
    BlockPlanner.Wish wish =
        new BlockPlanner.Wish(
            BlockPlan.Server.NGINX, CrawlerChoice.ALL, false, true, AddressRanges.NONE, Hit.START);
    List<Object> answers =
        Studies.over(
            logs,
            versions,
            BlockPlanner.NEEDS,
            budget,
            pipeline -> {
              Context context = pipeline.context();
              Replay replay = replays.apply(pipeline);
              TargetSite site = TargetSite.of(context, null);
              return List.of(
                  Comparer.compare(
                      context, replay, new Comparer.Question(site.site(), 1, null, null)),
                  WhatifStudy.run(context, replay, site, old),
                  Fixer.fix(context, replay, site, List.of()),
                  BlockReport.of(BlockPlanner.plan(context, replay, wish)));
            });
    StringWriter text = new StringWriter();
    Json.document(answers, new PrintWriter(text));
    return text.toString();
  }

  private static RobotsVersion version(String text, Instant liveFrom) {
    return new RobotsVersion(
        "robots.txt", null, null, liveFrom, RobotsFile.parse(text.getBytes(UTF_8)), List.of());
  }
}
