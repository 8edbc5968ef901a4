package logaudit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.Run;

/** A log and robots.txt files in a folder, and the pages that the command line makes of them. */
final class HtmlInputs {
  static final Instant START = Instant.parse("2026-08-06T10:00:00Z");
  static final List<String> GIFT_SHOP =
      List.of("sample-logs/access.log", "--robots", "sample-logs/robots.txt");

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

  private final Path folder;
  private final List<String> lines = new ArrayList<>();

  HtmlInputs(Path folder) {
    this.folder = folder;
  }

  void request(long second, String agent, String url) {
    requestFrom("192.0.2.7", second, agent, url);
  }

  void requestFrom(String address, long second, String agent, String url) {
    lines.add(
        String.format(
            Locale.ROOT,
            "%s - - [%s] \"GET %s HTTP/1.1\" 200 512 \"-\" \"%s\"",
            address,
            TIME.format(START.plusSeconds(second)),
            url,
            agent));
  }

  /** Crawlers named AaaBot, AabBot and so on, each with one forbidden request. */
  void crowd(int crawlers) {
    for (int at = 0; at < crawlers; at++) {
      char[] name = {(char) ('A' + at / 676), (char) ('a' + at / 26 % 26), (char) ('a' + at % 26)};
      request(at, new String(name) + "Bot/1.0", "/private/" + at);
    }
  }

  Path log() throws IOException {
    return Files.write(folder.resolve("access.log"), lines);
  }

  Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  Path robots() throws IOException {
    return file("robots.txt", "User-agent: *\nDisallow: /private\n");
  }

  Path audit() throws IOException {
    return page(List.of(log(), "--robots", robots()));
  }

  /** The same file was live on both sides of a change at {@code second}. */
  Path compare(long second) throws IOException {
    Instant changed = START.plusSeconds(second);
    return page(
        List.of(
            "compare", log(), "--before", robots(), "--after", robots(), "--changed-at", changed));
  }

  Path page(List<?> arguments) {
    Path page = folder.resolve("report.html");
    List<Object> all = new ArrayList<>(arguments);
    all.addAll(List.of("-o", page));
    Run run = Run.logaudit(all.toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return page;
  }
}
