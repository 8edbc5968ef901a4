package logaudit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import logaudit.cli.Main;

/** One run of the command line, inside the test's JVM. */
public record Run(int status, String out, String err) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static Run logaudit(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Run(status, out.toString(), err.toString());
  }

  public JsonNode json() {
    assertThat(status).as(err).isLessThan(2);
    return parse(out);
  }

  public List<JsonNode> jsonLines() {
    assertThat(status).as(err).isLessThan(2);
    return out.lines().map(Run::parse).toList();
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
