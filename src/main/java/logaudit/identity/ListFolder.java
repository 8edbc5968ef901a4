package logaudit.identity;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import logaudit.base.UserError;
import logaudit.base.csv.RuleFiles;
import logaudit.crawler.Crawler;
import logaudit.crawler.CrawlerTable;

/** A folder of address lists, with one NAME.json or NAME.txt for each crawler. */
final class ListFolder {
  private ListFolder() {}

  /** The crawler's name as a file's name, which cannot lead out of the folder. */
  static String stem(Crawler crawler) {
    return crawler.name().replaceAll("[^\\w. -]", "_");
  }

  /** The lists of the folder that --ranges names, by crawler. A bad file ends the run. */
  static Map<String, AddressList> read(Path folder, CrawlerTable table, Consumer<String> warnings) {
    Map<String, Path> files = RuleFiles.filesByName(folder, "--ranges");
    Map<String, AddressList> lists = new TreeMap<>();
    for (Crawler crawler : table.all()) {
      Path json = files.remove(stem(crawler) + ".json");
      Path text = files.remove(stem(crawler) + ".txt");
      if (json != null && text != null) {
        throw new UserError(json + " and " + text + " are for the same crawler. Keep one.");
      }
      Path file = json != null ? json : text;
      if (file != null) {
        if (file.toFile().length() > ListText.MAX_BYTES) {
          throw ListText.tooLarge(file);
        }
        lists.put(crawler.name(), AddressList.of(readFile(file), AddressList.REACH));
      }
    }
    if (lists.isEmpty()) {
      throw new UserError(
          "--ranges "
              + folder
              + " holds no crawler's list. Name each file after its crawler, as in Googlebot.json,"
              + " or run: logaudit crawlers update");
    }
    for (Path unused : files.values()) {
      if (unused.toString().matches("(?is).*\\.(json|txt)")) {
        warnings.accept(unused + " is not used: no crawler in the table has that name.");
      }
    }
    return lists;
  }

  static List<ListVersion> readFile(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return ListText.read(in, file.toString(), Files.getLastModifiedTime(file).toInstant());
    } catch (IOException e) {
      throw UserError.cannot("read", file, e);
    }
  }
}
