package logaudit.report.kit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes result records as JSON: keys in snake_case, enums as labels, times in ISO 8601. */
public final class Json {
  // ASCII only, so that C1 controls and direction marks from a log cannot reach a terminal.
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .characterEscapes(new AsciiEscapes())
          .rootValueSeparator("")
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private Json() {}

  /** One indented document. */
  public static void document(Object value, PrintWriter out) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    write(List.of(value).iterator(), layout, out);
  }

  /** One object on a line of its own. */
  public static void line(Object value, PrintWriter out) {
    write(List.of(value).iterator(), null, out);
  }

  /** The same for very many. */
  public static void lines(Stream<?> values, PrintWriter out) {
    write(values.iterator(), null, out);
  }

  private static void write(
      Iterator<?> values, @Nullable DefaultPrettyPrinter layout, PrintWriter out) {
    try (JsonGenerator json = FACTORY.createGenerator(out).setPrettyPrinter(layout)) {
      while (values.hasNext()) {
        JsonRecords.write(values.next(), json);
        json.writeRaw('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class AsciiEscapes extends CharacterEscapes {
    private static final int DELETE = 0x7f;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[DELETE] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public SerializableString getEscapeSequence(int unit) {
      return new SerializedString("\\u" + HexFormat.of().toHexDigits((char) unit));
    }
  }
}
