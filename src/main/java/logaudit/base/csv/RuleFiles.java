package logaudit.base.csv;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import logaudit.base.UserError;
import logaudit.base.Words;
import org.jspecify.annotations.Nullable;

/**
 * The tables of rules/, each followed by the file of the same name in the user's --rules folder.
 */
public final class RuleFiles {
  private static final long MAX_BYTES = 16_000_000;

  private RuleFiles() {}

  /**
   * The built-in rows, then the user's.
   *
   * @param name such as "crawlers.csv"
   * @param keyColumn the column by which the header row is recognised
   */
  public static List<CsvRow> read(String name, @Nullable Path folder, String keyColumn) {
    List<CsvRow> rows = builtIn(name, keyColumn);
    rows.addAll(users(name, folder, keyColumn));
    return rows;
  }

  public static List<CsvRow> builtIn(String name, String keyColumn) {
    try (InputStream in = RuleFiles.class.getResourceAsStream("/logaudit/rules/" + name)) {
      return rows(Objects.requireNonNull(in, name), "rules/" + name, keyColumn);
    } catch (IOException e) {
      throw UserError.cannot("read", "rules/" + name, e);
    }
  }

  /** No rows when there is no folder, or no such file in it. */
  public static List<CsvRow> users(String name, @Nullable Path folder, String keyColumn) {
    if (folder == null) {
      return List.of();
    }
    Path file = filesByName(folder, "--rules").get(name);
    if (file == null) {
      return List.of();
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > MAX_BYTES) {
        throw new UserError(file + " is over " + Words.size(MAX_BYTES) + ". Is it a rule table?");
      }
      return rows(in, file.toString(), keyColumn);
    } catch (IOException e) {
      throw UserError.cannot("read", file, e);
    }
  }

  /** The files of the folder that an option names, to be looked up in any letter case. */
  public static Map<String, Path> filesByName(Path folder, String option) {
    if (!Files.isDirectory(folder)) {
      throw new UserError(option + " " + folder + " is not a folder. Name the files' folder.");
    }
    Map<String, Path> files = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    try (var listing = Files.list(folder)) {
      listing.sorted().forEach(file -> files.put(file.getFileName().toString(), file));
    } catch (IOException e) {
      throw UserError.cannot("read", folder, e);
    }
    return files;
  }

  private static List<CsvRow> rows(InputStream in, String file, String keyColumn)
      throws IOException {
    Optional<CsvTable> table = CsvTable.open(in, file, header -> header.has(keyColumn));
    if (table.isEmpty()) {
      throw new UserError(
          file
              + " has no header row with a \""
              + keyColumn
              + "\" column. Add one, and save as CSV.");
    }
    List<CsvRow> rows = new ArrayList<>();
    table.get().forEachRow(rows::add);
    return rows;
  }
}
