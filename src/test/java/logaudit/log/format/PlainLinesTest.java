package logaudit.log.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import logaudit.log.LogBytes;
import logaudit.log.LogSettings;
import logaudit.log.line.Extra;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import logaudit.log.line.Slice;
import logaudit.log.line.Unreadable;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A line gives the same whether it is read as a plain one or by its format's parser. */
class PlainLinesTest {
  private static final String COMBINED = "%s - - [%s] \"%s\" %s %s \"%s\" \"%s\"";
  private static final String JSON =
      "{\"remote_addr\":\"%s\", \"time_local\":\"%s\",\"a_note_whose_key_takes_two_steps\":\"x\",\"request\":\"%s\",\"status\":%s,\"body_bytes_sent\":\"%s\",\"http_referer\":\"%s\",\"http_user_agent\":\"%s\"}";
  private static final int USUAL_LINES = 300;
  private static final String STRAY = "\"\\ -!#.09/:\t\r\n\u001aé";

  /** For each value the usual spelling, and then others. */
  private static final List<List<String>> VALUES =
      List.of(
          List.of(
              "192.0.2.1",
              "1.2.3.4",
              "255.255.255.255",
              "256.1.1.1",
              "1.2.3",
              "01.002.3.0004",
              "10.0.0.1",
              "2001:db8::1",
              "1..2.3",
              "1.2.3.4.5"),
          List.of(
              "06/Aug/2026:10:00:00 +0000",
              "16/Aug/2026:23:59:59 -0730",
              "06/Sep/2026:10:00:60 +0000",
              "31/Jun/2026:10:00:00 +0000",
              "06/Aug/2026:10:00:00 +0 \nx",
              "06/Aug/2026:10:00:00 CEST "),
          List.of(
              "GET /a?b=c HTTP/1.1",
              "GET / HTTP/2.0",
              "POST /12345678 HTTP/1.0",
              "HEAD /%7e HTTP/3.0",
              "PROPPATCH / HTTP/1.1",
              "GET http://a.example/ HTTP/1.1",
              "GET /a b HTTP/1.1",
              "get /a",
              "OPTIONS * HTTP/1.1"),
          List.of("200", "404", "000", "20", "2000", "-"),
          List.of("512", "0", "-", "1234567", "12345678", "123456789012", ""),
          List.of("-", "", "--", "https://a.example/1234", "a\\\"b"),
          List.of(
              "Mozilla/5.0 (compatible; Googlebot/2.1)",
              "-",
              "",
              "Amazon CloudFront",
              "12345678",
              "a\\x22b",
              "a\\\\"));

  private static final List<String> ENDINGS =
      List.of("", "\r", " ", " \"-\"", " \"203.0.113.9\"\r", " \"cut", "x", ",");

  @Property(tries = 120, seed = "4")
  void inAnySpellingAndWithAnyDamage(@ForAll long seed, @ForAll boolean json) {
    Random random = new Random(seed);
    List<String> lines = new ArrayList<>();
    for (int number = 0; number < USUAL_LINES + 300; number++) {
      boolean usual = number < USUAL_LINES;
      Object[] values = VALUES.stream().map(all -> pick(all, usual, random)).toArray();
      StringBuilder line =
          new StringBuilder(
              (json ? JSON : COMBINED).formatted(values) + pick(ENDINGS, usual, random));
      if (!usual && random.nextInt(3) == 0) {
        int at = random.nextInt(line.length());
        line.replace(at, at + random.nextInt(2), "" + STRAY.charAt(random.nextInt(STRAY.length())));
      }
      lines.add(line.toString());
    }
    String log = String.join("\n", lines);
    int batchBytes = 1 + random.nextInt(8_000);

    Described plain = read(log, batchBytes, random);
    // No plain line starts with a space, and the parser passes over it.
    Described parsed = read(" " + log.replace("\n", "\n "), batchBytes, random);

    assertThat(plain.lines).isEqualTo(parsed.lines);
    assertThat(plain.announced + plain.offered.size()).isGreaterThan(USUAL_LINES / 2);
    assertThat(parsed.announced).isZero();
  }

  @Example
  void aSecondLayersLineIsOfferedWithTheFirstAndNoOtherIs() {
    String edge =
        "192.0.2.1 - - [06/Aug/2026:10:00:01 +0000] \"GET /a HTTP/1.1\" 200 5 \"-\" \"Bot/1\"\n";
    String copy = edge.replace(":01 ", ":00 ").replace("1.1\" 200 5", "1.0\" 200 77");
    String between = edge.replace("/a", "/b");

    assertThat(offered(edge + between + copy)).containsExactly(3L);
    String forwarded = (edge + between + copy).replace("\n", " \"203.0.113.9\"\n");
    assertThat(offered(forwarded)).containsExactly(3L);
    assertThat(offered(forwarded.replaceFirst("113.9", "113.8"))).isEmpty();
    for (String other :
        List.of(
            copy.replace("2.1 ", "2.2 "),
            copy.replace("GET", "PUT"),
            copy.replace("/a", "/c"),
            copy.replace(" 200 ", " 404 "),
            copy.replace("\"-\"", "\"x\""),
            copy.replace("Bot/1", "Bot/2"),
            copy.replace("\n", " \"203.0.113.9\"\n"))) {
      assertThat(offered(edge + between + other)).as(other).isEmpty();
    }
  }

  @Example
  void aLineKeepsItsOwnAgentWhereThatComesBeforeTheReferer() {
    String line =
        "{\"remote_addr\":\"192.0.2.1\",\"time_local\":\"06/Aug/2026:10:00:00 +0000\",\"request\":\"GET /a HTTP/1.1\",\"status\":200,\"body_bytes_sent\":5,\"http_user_agent\":\"%s\",\"http_referer\":\"-\"}\n";
    String log = (line.formatted("Bot/1") + line.formatted("Other/2")).repeat(USUAL_LINES);

    Described plain = read(log, 8_000, new Random(1));

    assertThat(plain.announced).isPositive();
    assertThat(plain.lines)
        .isEqualTo(read(" " + log.replace("\n", "\n "), 8_000, new Random(1)).lines);
  }

  private static List<Long> offered(String log) {
    return read(log, 8_000, new Random(1)).offered;
  }

  private static String pick(List<String> all, boolean usual, Random random) {
    return all.get(usual || random.nextInt(4) > 0 ? 0 : random.nextInt(all.size()));
  }

  private static Described read(String log, int batchBytes, Random random) {
    Described sink = new Described(random);
    try (LogReader reader =
        LogBytes.open(
            "a.log",
            new ByteArrayInputStream(log.getBytes(UTF_8)),
            null,
            LogSettings.defaults().withBatchBytes(batchBytes))) {
      boolean more = true;
      while (more) {
        more = reader.readBatch(sink);
      }
    }
    return sink;
  }

  private static final class Described implements LineSink {
    final List<String> lines = new ArrayList<>();
    final List<Long> offered = new ArrayList<>();
    int announced;

    private final Map<Long, String> early = new HashMap<>();
    private final Random random;

    Described(Random random) {
      this.random = random;
    }

    @Override
    public void expect(long[] targets, long[] agents, int from, int to) {
      announced += to - from;
    }

    @Override
    public boolean twin(LogLine line) {
      offered.add(line.number);
      if (random.nextBoolean()) {
        early.put(line.number, describe(line));
      }
      return early.containsKey(line.number);
    }

    @Override
    public void resume(long number, long timeBefore) {
      assertThat(early.get(number)).startsWith("[" + number + ", " + timeBefore + ",");
      lines.add(early.remove(number));
    }

    @Override
    public void line(LogLine line) {
      lines.add(describe(line));
    }

    private static String describe(LogLine line) {
      Slice referer = line.extra(Extra.REFERER);
      return List.of(
              line.number,
              line.time,
              line.zoneAssumed,
              line.stampsEnd,
              line.duration,
              line.clientHigh,
              line.clientLow,
              line.clientName,
              line.peerIsProxy,
              line.clientUnknown,
              line.forwardedLow,
              line.method,
              line.target,
              line.absoluteTarget,
              line.host,
              line.protocol,
              line.status,
              line.size,
              line.logsReferer,
              line.hasReferer,
              referer,
              line.agent,
              line.requestId,
              line.mark,
              line.text,
              line.target.fingerprint(),
              line.agent.fingerprint())
          .toString();
    }

    @Override
    public void unreadable(long number, Unreadable reason) {
      lines.add(number + " " + reason);
    }
  }
}
