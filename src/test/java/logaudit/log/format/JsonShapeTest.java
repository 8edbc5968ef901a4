package logaudit.log.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import logaudit.log.LogBytes;
import logaudit.log.LogSettings;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import logaudit.log.line.Unreadable;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Lines that are read by their shape give what the parser would. */
class JsonShapeTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> PIECES =
      List.of("a", "\"", "\\", "é", "😀", "\",\"status\":404,\"x\":\"", "}", ":", "&");

  private static String text(Random random) {
    return random
        .ints(random.nextInt(5), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  @Property(tries = 60, seed = "20")
  void anyValuesInAnyMixOfShapesAreReadExactly(@ForAll long seed, @ForAll boolean asciiOnly)
      throws IOException {
    Random random = new Random(seed);
    StringBuilder log = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int number = 0; number < 80; number++) {
      String url = "/p" + text(random);
      String agent = "Mozilla/5.0 Bot/1.0 " + text(random) + ".";
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("time", "2026-08-06T10:00:00Z");
      entry.put(
          "note",
          Arrays.asList(null, true, -1.5e30, text(random), List.of(1, "x"), Map.of("k", 1))
              .get(number < 30 ? random.nextInt(4) : number < 60 ? 4 : random.nextInt(6)));
      entry.put("remote_addr", "192.0.2.1");
      entry.put("method", "GET");
      entry.put("request_uri", url);
      entry.put(
          "status",
          random.nextBoolean() ? (Object) (200 + number) : Integer.toString(200 + number));
      entry.put("http_user_agent", agent);
      log.append(
              (asciiOnly ? JSON.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII) : JSON.writer())
                  .writeValueAsString(entry))
          .append('\n');
      expected.add(url + " " + (200 + number) + " " + agent);
    }
    List<String> read = new ArrayList<>();
    LineSink sink =
        new LineSink() {
          @Override
          public void line(LogLine line) {
            read.add(line.target + " " + line.status + " " + line.agent);
          }

          @Override
          public void unreadable(long number, Unreadable reason) {
            read.add(reason.name());
          }
        };
    try (LogReader reader =
        LogBytes.open(
            "a.log",
            new ByteArrayInputStream(log.toString().getBytes(UTF_8)),
            null,
            LogSettings.defaults())) {
      assertThat(reader.readBatch(sink)).isTrue();
    }
    assertThat(read).isEqualTo(expected);
  }
}
