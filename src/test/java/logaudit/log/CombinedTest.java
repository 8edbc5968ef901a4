package logaudit.log;

import static org.assertj.core.api.Assertions.assertThat;

import inet.ipaddr.ipv6.IPv6Address;
import java.time.ZoneOffset;
import java.util.List;
import logaudit.base.Address;
import logaudit.log.field.DateOrder;
import logaudit.log.line.LogLine;
import logaudit.log.line.Unreadable;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CombinedTest {
  private static final String TIME = " [06/Aug/2026:10:00:00 +0000] ";
  private static final String REST = TIME + "\"GET / HTTP/1.1\" 200 5 \"-\" \"Bot/1\"";
  static final String LINE = "192.0.2.1 - -" + REST;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.1 - Ann B [x]                     | 192.0.2.1   | ''
          192.0.2.1 - ""                            | 192.0.2.1   | ''
          192.0.2.1 ident ann                       | 192.0.2.1   | ''
          ::ffff:192.0.2.1 - -                      | 192.0.2.1   | ''
          [2001:db8::1]:443 - -                     | 2001:db8::1 | ''
          Shop.Example.:443 192.0.2.1 - -           | 192.0.2.1   | shop.example
          203.0.113.2:80 2001:db8::1 - -            | 2001:db8::1 | 203.0.113.2
          shop.example:443 - - -                    | -           | shop.example
          _ 192.0.2.1 - -                           | 192.0.2.1   | ''
          192.0.2.1, 10.0.0.1 - -                   | 192.0.2.1   | ''
          198.51.100.9, 192.0.2.1 - -               | 192.0.2.1   | ''
          """)
  void readsWhatComesBeforeTheTime(String start, String client, String host) {
    Read.Line line = Read.of(start + REST).first();
    assertThat(List.of(line.client(), line.host())).containsExactly(client, host);
  }

  @Test
  void tellsNamedClientsApart() {
    List<Read.Line> lines = Read.of("a.example - -" + REST + "\n3f9a07 - -" + REST).lines();
    assertThat(lines).allMatch(line -> line.client().startsWith("client-"));
    assertThat(lines.get(0).client()).isNotEqualTo(lines.get(1).client());
  }

  @Property(seed = "1", tries = 200)
  void readsIpv6AsTheLibraryWritesIt(@ForAll long high, @ForAll long low) {
    IPv6Address address = new IPv6Address(high, low);
    for (String text : List.of(address.toCompressedString(), address.toFullString())) {
      assertThat(Read.of(text + " - -" + REST).first().client())
          .isEqualTo(new Address(high, low).toString());
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          private peer      | 10.0.0.1     | 192.0.2.1               | 192.0.2.1    | false | -
          trusted peer      | 203.0.113.1  | 192.0.2.1, 10.0.0.2     | 192.0.2.1    | false | -
          forged first hop  | 10.0.0.1     | 198.51.100.7, 192.0.2.1 | 192.0.2.1    | false | 198.51.100.7
          untrusted peer    | 198.51.100.7 | 192.0.2.1               | 198.51.100.7 | false | 192.0.2.1
          nothing forwarded | 203.0.113.1  | -                       | 203.0.113.1  | true  | -
          junk ends trust   | 10.0.0.1     | 192.0.2.1, unknown      | 10.0.0.1     | true  | -
          socket            | unix:        | 192.0.2.1               | 192.0.2.1    | false | -
          """)
  void findsTheRealClient(
      String scenario, String peer, String list, String client, boolean unknown, String claimed) {
    var settings =
        LogSettings.of(
            ZoneOffset.UTC, null, List.of(), List.of("203.0.113.9/24"), DateOrder.AUTO, null);
    Read.Line line = Read.of(peer + " - -" + REST + " \"" + list + "\"", settings).first();
    assertThat(List.of(line.client(), line.clientUnknown(), line.forwarded()))
        .containsExactly(client, unknown, claimed);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET /a b HTTP/1.0                     | /a b     | ''           | HTTP_1_0
          GET /caf\\xC3\\xA9%2F HTTP/3          | /café%2F | ''           | HTTP_3
          GET /a\\"b\\\\ HTTP/2.0               | /a"b\\   | ''           | HTTP_2
          GET http://u@Shop.example:80?q HTTP/1.1 | /?q    | shop.example | HTTP_1_1
          GET //x.example/a                     | //x.example/a | ''      | UNKNOWN
          """)
  void readsTheRequestLine(String request, String target, String host, LogLine.Protocol protocol) {
    Read.Line line = Read.of(LINE.replace("GET / HTTP/1.1", request)).first();
    assertThat(List.of(line.target(), line.host(), line.protocol()))
        .containsExactly(target, host, protocol);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cut inside the agent | t/1"          | t             | MALFORMED
          no agent             | ' "-" "Bot/1"' | ''           | MALFORMED
          cut forwarded list   | t/1"          | t/1" "192.0.2 | MALFORMED
          no such day          | 06/Aug        | 31/Feb        | BAD_TIME
          no such second       | 00:00 +       | 00:99 +       | BAD_TIME
          tunnel               | GET /         | CONNECT a:443 | NOT_A_REQUEST
          """)
  void givesAReason(String scenario, String good, String bad, Unreadable reason) {
    Read read = Read.of(LINE + "\n" + LINE.replace(good, bad) + "\n" + LINE);
    assertThat(read.byNumber()).containsOnlyKeys(1L, 3L);
    assertThat(read.unreadable()).containsEntry(2L, reason);
  }

  @Test
  void followsAChangeOfOffset() {
    Read read = Read.of(LINE + "\n" + LINE.replace("00 +0000", "07 -0530"));
    assertThat(read.lines().get(1).time()).hasToString("2026-08-06T15:30:07Z");
  }

  @Test
  void takesATrailingIdUnlessItIsASessions() {
    String id = "6b86b273ff34fce19d6b804eff5a3f57";
    String line = LINE + " \"-\" " + id + "\n";
    assertThat(Read.of(line + line).first().id()).isEqualTo(id);
    assertThat(Read.of(line + line.replace("GET /", "GET /other")).first().id()).isEmpty();
  }
}
