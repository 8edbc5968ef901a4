package logaudit.block;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logaudit.Run;
import logaudit.block.BlockLog.Visit;
import logaudit.crawler.Crawler;
import logaudit.robots.RobotsFile;
import logaudit.verdict.CrawlerRules;
import logaudit.verdict.Verdict;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockTest {
  private static final String CART = "User-agent: *\nDisallow: /cart/\n";
  private static final String GPT = "Mozilla/5.0 (compatible; GPTBot/1.4)";

  @TempDir Path folder;

  @Test
  void countsWhatTheRulesWouldHaveRefusedInTheSample() {
    Run run =
        Run.logaudit(
            "block", "sample-logs/access.log", "--robots=sample-logs/robots.txt", "--server=nginx");
    assertThat(run.out())
        .contains("of 358 logged requests.", "# GoogleOther: refuses 146 of its 146 violations.");
  }

  @Test
  void printsNoRuleWithoutAViolation() throws IOException {
    String out = block(CART, List.of(new Visit("a.example", GPT, "/")), "--server=apache");
    assertThat(out).isEqualTo("# No rules: there is no violation among 1 logged request.\n");
  }

  @Test
  void skipsToolsAndNamelessClientsUnlessOneIsNamed() throws IOException {
    List<Visit> visits = inCart("-", "curl/8.5.0");
    assertThat(block(CART, visits, "--server=nginx"))
        .contains("Skipped curl: people", "Skipped (no user agent): there is no name")
        .doesNotContain("return 403");
    assertThat(block(CART, visits, "--server=nginx", "--crawler=curl"))
        .contains("refused 1 of 2", "\"^curl/\"");
  }

  @Test
  void skipsANameThatManyOtherClientsUse() throws IOException {
    Stream<String> borrowers =
        IntStream.range(0, 11)
            .mapToObj(n -> "Mozilla/5.0 KindBot/" + n + " (compatible; GPTBot/1)");
    List<Visit> visits = inCart(Stream.concat(borrowers, Stream.of(GPT)).toArray(String[]::new));
    assertThat(block(CART, visits, "--server=caddy", "--crawler=GPTBot"))
        .contains("Skipped GPTBot: other clients")
        .doesNotContain("respond");
  }

  @Test
  void followsTheLatestVersion() throws IOException {
    Path newer = Files.writeString(folder.resolve("new.txt"), "User-agent: *\nDisallow: /tmp/\n");
    List<Visit> visits = inCart(GPT);
    visits.add(new Visit("a.example", GPT, "/tmp/1"));
    assertThat(block(CART, visits, "--server=nginx", "--robots=" + newer + "@2026-09-01T00:00Z"))
        .contains("refuses 0 of its 1 violation, and 1 request not held against it", "^/tmp/")
        .doesNotContain("/cart/");
  }

  @Test
  void writesCloudflareWildcardsWithBothLevelsOfEscaping() throws IOException {
    String robots = CART + "Allow: /cart/help$\nDisallow: /x**\"\\$\n";
    assertThat(block(robots, inCart(GPT), "--server=cloudflare"))
        .contains(
            """
            (http.user_agent strict wildcard "GPTBot/*"
              or http.user_agent strict wildcard "Mozilla/*compatible; GPTBot/*")
            and (raw.http.request.uri strict wildcard "/cart/*")
            and not (raw.http.request.uri strict wildcard "/cart/help")
            and not raw.http.request.uri contains "%"
            """,
            "strict wildcard \"/x*\\\"\\\\\\\\\")");
  }

  @Test
  void splitsCloudflareExpressionsAtTheirLimit() throws IOException {
    String more =
        IntStream.range(0, 300)
            .mapToObj(n -> "Disallow: /p" + n + "/\n")
            .collect(Collectors.joining());
    String out = block(CART + more, inCart(GPT), "--server=cloudflare");
    assertThat(out.split("\n\n")).allMatch(part -> part.length() <= 4096);
    assertThat(Pattern.compile("\"/p\\d+/\\*\"").matcher(out).results()).hasSize(300);
  }

  @Property(tries = 400, seed = "6")
  void refusesViolationsAndNothingElse(
      @ForAll("robots") String robots, @ForAll("targets") List<String> targets) {
    RobotsFile file = RobotsFile.parse(robots.getBytes(UTF_8));
    Crawler crawler = Crawler.unlisted("AnyBot");
    List<ServerRule.Paths> groups = ForbiddenPaths.of(ForbiddenPaths.Grounds.of(file, crawler));
    boolean oneReading = !robots.contains("%") && !robots.contains("Dissallow");
    for (String target : targets) {
      boolean odd = Pattern.compile(Wildcard.ODD_SPELLING).matcher(target).find();
      boolean refused =
          groups.stream()
              .anyMatch(
                  group ->
                      Wildcard.compile(group.forbidden()).matcher(target).lookingAt()
                          && !Wildcard.compile(group.excepted()).matcher(target).lookingAt()
                          && !(group.plainOnly() && odd));
      Verdict verdict = CrawlerRules.of(file, crawler).judge(target.getBytes(UTF_8)).verdict();
      if (refused || (oneReading && !odd)) {
        assertThat(refused).as(target).isEqualTo(verdict == Verdict.VIOLATION);
      }
    }
  }

  @Provide
  Arbitrary<String> robots() {
    return Combinators.combine(
            Arbitraries.of("Allow", "Disallow", "Disallow", "Disallow", "Dissallow"),
            path(3, "x", "y", "/", "?", ".", "*", "*", "$", "%78"))
        .as((field, path) -> field + ": " + path + "\n")
        .list()
        .ofMaxSize(5)
        .map(lines -> "User-agent: *\n" + String.join("", lines));
  }

  @Provide
  Arbitrary<List<String>> targets() {
    return path(5, "x", "y", "/", "?", ".", "$", "%78", "robots.txt").list().ofSize(30);
  }

  private static Arbitrary<String> path(int most, String... parts) {
    return Arbitraries.of(parts).list().ofMaxSize(most).map(list -> "/" + String.join("", list));
  }

  private static List<Visit> inCart(String... agents) {
    return new ArrayList<>(
        Stream.of(agents).map(agent -> new Visit("a.example", agent, "/cart/1")).toList());
  }

  private String block(String robots, List<Visit> visits, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("robots.txt"), robots);
    List<Object> args = new ArrayList<>(List.of("block", "--robots=" + file));
    args.add(BlockLog.write(folder, visits));
    args.addAll(List.of(options));
    Run run = Run.logaudit(args.toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }
}
