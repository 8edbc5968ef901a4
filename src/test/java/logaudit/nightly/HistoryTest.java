package logaudit.nightly;

import static logaudit.nightly.Server.GOOGLE;
import static logaudit.nightly.Server.GPT;
import static logaudit.nightly.Server.PERSON;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import logaudit.Run;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.FileUtils;

/** Whatever happens to the logs between nights, a day's report equals one audit of all of them. */
class HistoryTest {
  @Property(tries = 10, seed = "7", shrinking = ShrinkingMode.OFF)
  void eachDayEqualsOneAuditOfAllTheLogs(@ForAll long seed) throws IOException {
    Path root = Files.createTempDirectory("nightly");
    try {
      History history = new History(root, new Random(seed));
      for (int step = 0; step < 30; step++) {
        history.step();
      }
      history.check();
    } finally {
      FileUtils.deleteDirectory(root.toFile());
    }
  }

  /**
   * Writes and rotates a log, and beside it keeps every generation under a name that never changes.
   */
  private static final class History {
    private final Server server;
    private final Path archive;
    private final Random random;
    private final ZoneId zone;
    private final Set<LocalDate> days = new TreeSet<>();
    private Instant clock = Server.at(1, 20);
    private String unwritten = "";
    private int generation;
    private int serial;

    History(Path root, Random random) throws IOException {
      this.server = new Server(root);
      this.archive = Files.createDirectory(root.resolve("archive"));
      this.random = random;
      zone = ZoneId.of(List.of("UTC", "Asia/Kathmandu", "America/New_York").get(random.nextInt(3)));
      visits();
    }

    void step() throws IOException {
      switch (random.nextInt(12)) {
        case 0 -> rotate(false);
        case 1 -> rotate(true);
        case 2 -> compress();
        case 3, 4 -> night();
        case 5 -> halfALine();
        case 6 -> write(visit(clock.minusSeconds(random.nextInt(3 * 86_400))));
        case 7 -> straddleMidnight();
        default -> visits();
      }
    }

    private String visit(Instant time) {
      days.add(LocalDate.ofInstant(time, zone));
      String folder = random.nextBoolean() ? "/cart/" : "/page/";
      String target = random.nextInt(12) == 0 ? "/robots.txt" : folder + serial++;
      return Server.line(time, target, List.of(GOOGLE, GPT, PERSON).get(random.nextInt(3)));
    }

    private static String innerCopy(String line) {
      return line.replace("HTTP/1.1", "HTTP/1.0").replace(" 512 ", " 700 ");
    }

    /**
     * The last visit's copy waits for the next write, which may come after a night or a rotation.
     */
    private void visits() throws IOException {
      for (int count = 1 + random.nextInt(12); count > 0; count--) {
        clock = clock.plusSeconds(1 + random.nextInt(5000));
        String line = visit(clock);
        write(line + (random.nextInt(15) == 0 ? "junk " + serial + "\n" : ""));
        unwritten = innerCopy(line);
      }
    }

    private void straddleMidnight() throws IOException {
      clock = LocalDate.ofInstant(clock, zone).plusDays(1).atStartOfDay(zone).toInstant();
      days.add(LocalDate.ofInstant(clock.minusSeconds(1), zone));
      write(Server.line(clock.minusSeconds(1), "/cart/" + serial, GOOGLE));
      unwritten =
          innerCopy(Server.line(clock, "/cart/" + serial++, GOOGLE)) + visit(clock.plusSeconds(9));
    }

    private void halfALine() throws IOException {
      clock = clock.plusSeconds(60);
      String line = visit(clock);
      int cut = random.nextBoolean() ? line.length() - 1 : random.nextInt(line.length());
      write(line.substring(0, cut));
      unwritten = line.substring(cut);
    }

    private void write(String text) throws IOException {
      server.write(unwritten + text);
      Server.append(archive.resolve("access.log." + (100 + generation)), unwritten + text);
      unwritten = "";
    }

    private void rotate(boolean byCopy) throws IOException {
      if (!Files.readString(server.log).endsWith("\n")) {
        write("");
      }
      for (int number = generation; number > 0; number--) {
        for (String suffix : List.of("", ".gz")) {
          if (Files.exists(rotated(number, suffix))) {
            Files.move(rotated(number, suffix), rotated(number + 1, suffix));
          }
        }
      }
      if (byCopy) {
        Files.copy(server.log, rotated(1, ""));
        if (random.nextBoolean()) {
          server.night(clock, "--zone", zone);
        }
      } else {
        Files.move(server.log, rotated(1, ""));
      }
      Files.writeString(server.log, "");
      generation++;
    }

    private void compress() throws IOException {
      Path file = rotated(1 + random.nextInt(2), "");
      if (Files.exists(file)) {
        Server.gzip(file);
      }
    }

    private void night() throws IOException {
      server.night(clock, "--zone", zone);
      for (int number = 1 + random.nextInt(3); number <= generation; number++) {
        Files.deleteIfExists(rotated(number, ""));
        Files.deleteIfExists(rotated(number, ".gz"));
      }
    }

    private Path rotated(int number, String suffix) {
      return Path.of(server.log + "." + number + suffix);
    }

    void check() throws IOException {
      write("");
      night();
      for (LocalDate day : days) {
        Run audit =
            Run.logaudit(
                archive,
                "--robots",
                server.robots,
                "--zone",
                zone,
                "--since",
                day,
                "--until",
                day.plusDays(1),
                "--format",
                "json");
        assertThat(Server.figures(server.report(day)).toPrettyString())
            .as("%s", day)
            .isEqualTo(Server.figures(audit.json()).toPrettyString());
      }
    }
  }
}
