package logaudit.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import logaudit.log.field.DateOrder;
import logaudit.log.line.Extra;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import logaudit.log.line.Unreadable;
import org.junit.jupiter.api.Test;

/** The optional texts: each format fills them, and none outlives its line. */
class ExtrasTest {
  private static List<String> extras(String log, String logFormat, String... fields) {
    var settings =
        LogSettings.of(ZoneOffset.UTC, logFormat, List.of(fields), List.of(), DateOrder.AUTO, null);
    List<String> found = new ArrayList<>();
    LineSink sink =
        new LineSink() {
          @Override
          public void line(LogLine line) {
            found.add(line.extra(Extra.REFERER) + "|" + line.extra(Extra.SIGNATURE_AGENT));
          }

          @Override
          public void unreadable(long number, Unreadable reason) {
            found.add("unreadable");
          }
        };
    try (LogReader reader =
        LogBytes.open("test.log", new ByteArrayInputStream(log.getBytes(UTF_8)), null, settings)) {
      reader.readBatch(sink);
    }
    return found;
  }

  @Test
  void areClearedBetweenLinesOfAnyLayout() {
    String json = "{\"ts\":1786010400,\"uri\":\"/?a\",\"ua\":\"Bot/1\"%s}\n";
    String signed =
        json.formatted(",\"referer\":\"https://r.example/\",\"http_signature_agent\":\"s\"");
    assertThat(extras(signed + json.formatted("") + signed + CombinedTest.LINE, null))
        .containsExactly("https://r.example/|s", "|", "https://r.example/|s", "|");
  }

  @Test
  void comeFromAFormatStringAFieldOptionOrAW3cColumn() {
    String line = "1786010400|/|Bot/1|r\\x22|s";
    assertThat(extras(line, "$msec|$uri|$ua|$http_referer|$http_signature_agent"))
        .containsExactly("r\"|s");
    assertThat(extras(line, "%{sec}t|%U|%{User-Agent}i|%{Referer}i|%{Signature-Agent}i"))
        .containsExactly("r\"|s");
    assertThat(extras(line, "$msec|$uri|$ua|$a|$b", "signature-agent=b")).containsExactly("|s");
    String w3c =
        "#Fields: timestamp x-edge-location cs-uri-stem cs(User-Agent) cs(Referer) cs(Signature-Agent)\n";
    assertThat(extras(w3c + "1786010400 FRA / Bot/1 https://r.example/a%2520b %22s%22", null))
        .containsExactly("https://r.example/a%20b|\"s\"");
  }
}
