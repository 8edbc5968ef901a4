package logaudit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import logaudit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
  private static final String SAMPLE =
      "log = sample-logs/access.log\nrobots = sample-logs/robots.txt\nformat = json\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "crawler = GoogleOther",
        "  --crawler GoogleOther\r\n",
        "Crawler: \"GoogleOther\"  # the busiest",
        "crawler = GPTBot\n[Audit]\ncrawler='GoogleOther'\n[requests]\ncrawler = bingbot",
        "server = nginx\ncrawler = GoogleOther"
      })
  void readsASettingAsPeopleWriteIt(String setting) throws IOException {
    assertThat(crawlers(run(SAMPLE + setting))).containsExactly("GoogleOther");
  }

  @Test
  void theCommandLineReplacesEveryValueOfARepeatedOption() throws IOException {
    String config = SAMPLE + "crawler = GoogleOther\ncrawler = Googlebot\n";
    assertThat(crawlers(run(config))).containsExactlyInAnyOrder("GoogleOther", "Googlebot");
    assertThat(crawlers(run(config, "--crawler=Googlebot"))).containsExactly("Googlebot");
    assertThat(run(config, "missing.log").err()).contains("missing.log");
  }

  @Test
  void theCommandLineTurnsAFlagOff() throws IOException {
    String config = SAMPLE + "no_dedup = yes";
    assertThat(run(config).json().at("/input/requests").asInt()).isEqualTo(787);
    assertThat(run(config, "--no-dedup=false").json().at("/input/requests").asInt()).isEqualTo(358);
  }

  @Test
  void aTypedOutputFilePicksTheFormat() throws IOException {
    Path report = folder.resolve("report.csv");
    run(SAMPLE, "-o", report.toString());
    assertThat(Files.readAllLines(report).get(0)).contains(",violations");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          zoen = UTC          | 4: there is no option 'zoen'. Did you mean zone?
          [lint];zone = UTC   | 5: lint has no option 'zone'.
          [nighty]            | 4: there is no command 'nighty'. Did you mean nightly?
          threads = many      | 4: --threads cannot be 'many'. Give a whole number.
          verify = perhaps    | 4: verify cannot be 'perhaps'. Write true or false.
          zone =              | 4: zone has no value.
          format = csv        | 4: format is also on line 3.
          config = other.conf | 4: --config works on the command line only.
          /var/log/nginx      | 4: this is no setting.
          """)
  void anErrorNamesTheLine(String lines, String message) throws IOException {
    Run run = run(SAMPLE + lines.replace(';', '\n'));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("my.conf line " + message).hasLineCount(1);
  }

  @Test
  void keepsALogFormatsOwnQuotes() {
    String format = "\"$request\" $status \"$http_user_agent\"";
    assertThat(ConfigLine.parse(folder, List.of("log-format = " + format)).get(0).value())
        .isEqualTo(format);
  }

  @ParameterizedTest
  @CsvSource({"HOME, .config/", "XDG_CONFIG_HOME, ''"})
  void findsTheUsersOwnFile(String variable, String below) throws IOException {
    Path file = folder.resolve(below + ConfigFile.NAME);
    Files.createDirectories(file.getParent());
    Files.writeString(file, SAMPLE);
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    assertThat(Main.run(Map.of(variable, folder.toString()), out, out, "audit")).isZero();
    assertThat(text.toString()).contains("\"GoogleOther\"");
  }

  private Run run(String config, String... words) throws IOException {
    List<Object> args = new ArrayList<>(List.of("--config"));
    args.add(Files.writeString(folder.resolve("my.conf"), config));
    args.addAll(List.of(words));
    return Run.logaudit(args.toArray());
  }

  private static List<String> crawlers(Run run) {
    return run.json().get("crawlers").valueStream().map(row -> row.get("name").asText()).toList();
  }
}
