package logaudit.log.format;

import java.util.List;
import java.util.regex.Pattern;
import logaudit.base.csv.CsvHeader;
import logaudit.log.field.About;
import logaudit.log.field.FormatTable;
import logaudit.log.field.KeyNames;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ReadSettings;
import logaudit.log.io.LogText;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/**
 * An export with a header row, as a tool wrote it or a spreadsheet saved it again.
 *
 * @param headerLine the header's line; titles and empty rows can stand above it
 */
public record CsvFormat(KeyNames vocabulary, CsvHeader header, long headerLine)
    implements RecordFormat {
  private static final int MAX_LINES_ABOVE_HEADER = 100;
  private static final int MAX_HEADER_LENGTH = 16 << 10;
  private static final Pattern HAS_TIME = Pattern.compile("\\d:\\d\\d:\\d\\d|\\d{10}");

  /** The header is the line that names the most fields, so that a title is not taken for it. */
  public static @Nullable CsvFormat of(Head head, ReadSettings settings) {
    CsvFormat best = null;
    int mostFields = -1;
    List<Slice> lines = head.lines();
    for (Slice line : lines.subList(0, Math.min(lines.size(), MAX_LINES_ABOVE_HEADER))) {
      String text = line.length() > MAX_HEADER_LENGTH ? "" : line.toString();
      CsvHeader header =
          HAS_TIME.matcher(text).find()
              ? null
              : CsvHeader.of(text, CsvFormat::hasOnlyNames).orElse(null);
      if (header == null) {
        continue;
      }
      KeyNames vocabulary = FormatTable.vocabularyFor(header.names(), settings);
      int fields = vocabulary.fields(header.names()).size();
      if (fields > mostFields) {
        mostFields = fields;
        best = new CsvFormat(vocabulary, header, head.numberOf(line));
      }
    }
    return best;
  }

  private static boolean hasOnlyNames(CsvHeader header) {
    List<String> names = header.names().stream().filter(name -> !name.isEmpty()).toList();
    return names.size() >= 3
        && names.stream().noneMatch(name -> name.startsWith("/") || name.contains("://"));
  }

  @Override
  public List<String> keys() {
    return header.names();
  }

  @Override
  public CsvFormat with(KeyNames names) {
    return new CsvFormat(names, header, headerLine);
  }

  @Override
  public About about() {
    return vocabulary.about("CSV");
  }

  @Override
  public Entries entries(LogText stream, LineBuilder builder) {
    return new CsvEntries(this, stream, builder);
  }
}
