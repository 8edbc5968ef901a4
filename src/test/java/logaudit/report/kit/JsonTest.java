package logaudit.report.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import logaudit.base.Finding;
import org.junit.jupiter.api.Test;

class JsonTest {
  private record Load(long pageViews, @JsonIgnore int secret) {}

  private record Result(
      Finding.Severity worstSeverity,
      Instant last,
      Long bytes,
      @JsonUnwrapped(prefix = "people_") Load people,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Load> changes) {
    @JsonProperty(index = 2)
    @JsonUnwrapped
    Map<String, Object> more() {
      return Map.of("asSpelt", 1.5);
    }

    @JsonProperty(index = 1)
    String derivedText() {
      return "\u00e9\u007f";
    }
  }

  private static String line(Object value) {
    StringWriter text = new StringWriter();
    Json.line(value, new PrintWriter(text));
    return text.toString().replace('"', '\'');
  }

  @Test
  void aRecordIsWrittenAsItsAnnotationsSay() {
    Load load = new Load(3, 4);
    String start =
        "{'worst_severity':'info','last':'1970-01-01T00:00:00Z','bytes':null,'people_page_views':3,";
    String end = "'derived_text':'\\u00e9\\u007F','asSpelt':1.5}\n";

    assertThat(line(new Result(Finding.Severity.INFO, Instant.EPOCH, null, load, List.of())))
        .isEqualTo(start + end);
    assertThat(line(new Result(Finding.Severity.INFO, Instant.EPOCH, null, load, List.of(load))))
        .isEqualTo(start + "'changes':[{'page_views':3}]," + end);
  }

  @Test
  void aValueWithoutAFormIsRefusedAndNotGuessedAt() {
    assertThatThrownBy(() -> line(List.of(Duration.ZERO))).hasMessageContaining("Duration");
  }
}
