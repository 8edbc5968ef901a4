package logaudit.base.csv;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTableTest {
  private static List<String> rows(byte[] file) throws IOException {
    List<String> rows = new ArrayList<>();
    CsvTable.open(new ByteArrayInputStream(file), "t.csv", header -> header.has("name"))
        .orElseThrow()
        .forEachRow(row -> rows.add(row.line() + " " + row.get("name") + row.get("user_agent")));
    return rows;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,user_agent\na,b;c\n",
        "\uFEFFsep=;\r\nUser Agent;NAME\r\n\"b;c\";a\r\n",
        "My \"crawlers\n\n\t\n Name \tUser-Agent\n\t\na\tb;c",
        "name|useragent|\nname|useragent|\n a | b;c |\n"
      })
  void readsATableHoweverItWasSaved(String file) throws IOException {
    assertThat(rows(file.getBytes(UTF_8))).singleElement().asString().endsWith(" ab;c");
  }

  @Test
  void numbersRowsByTheLineOnWhichTheyStart() throws IOException {
    byte[] file = "\uFEFFTitle\nname,note\na,\"two\nlines\"\n\nb\n".getBytes(UTF_16LE);
    assertThat(rows(file)).containsExactly("3 a", "6 b");
  }

  @Test
  void namesTheLineOfAnOpenQuote() {
    assertThatThrownBy(() -> rows("name\na\n\"b\nc\n".getBytes(UTF_8)))
        .hasMessageStartingWith("t.csv:3: a quote");
  }
}
