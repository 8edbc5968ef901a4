package logaudit.report.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskingWriterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          from 203.0.113.45.                 | from 203.0.113.x.
          /who?ip=198.51.100.7&a=1           | /who?ip=198.51.100.x&a=1
          /r?u=http%3A%2F%2F192.0.2.9        | /r?u=http%3A%2F%2F192.0.2.x
          "2001:db8:1:2:3:4:5:6"             | "2001:db8:1::x"
          2001:db8::10 asked                 | 2001:db8::x asked
          client:2001:db8::10                | client:2001:db8::x
          ::ffff:192.0.2.9                   | ::ffff:192.0.2.x
          Chrome/131.0.0.0 Safari/537.36     | Chrome/131.0.0.0 Safari/537.36
          2026-08-06T10:00:00Z, 2026:10:00:00 | 2026-08-06T10:00:00Z, 2026:10:00:00
          """)
  void hidesTheEndOfEachAddress(String text, String masked) throws IOException {
    StringWriter out = new StringWriter();
    try (Writer writer = new MaskingWriter(out)) {
      writer.write(text);
    }
    assertThat(out).hasToString(masked);
  }
}
