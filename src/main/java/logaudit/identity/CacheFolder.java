package logaudit.identity;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import logaudit.base.AtomicFile;
import logaudit.base.UserError;
import logaudit.crawler.Crawler;
import org.apache.commons.io.function.IOConsumer;

/** Where downloaded address lists and DNS answers are kept between runs. */
public record CacheFolder(Path path) {
  /** $XDG_CACHE_HOME/logaudit, else ~/.cache/logaudit. Java's user.home ignores $HOME. */
  public static CacheFolder of(Map<String, String> environment) {
    Path cache = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
    if (!cache.isAbsolute()) {
      String home = environment.getOrDefault("HOME", "");
      cache = Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".cache");
    }
    return new CacheFolder(cache.resolve("logaudit"));
  }

  Path listOf(Crawler crawler) {
    return path.resolve(ListFolder.stem(crawler) + ".json");
  }

  /** The crawler's list, oldest version first; none if it was never downloaded. */
  List<ListVersion> versionsOf(Crawler crawler) {
    return Files.exists(listOf(crawler)) ? ListFolder.readFile(listOf(crawler)) : List.of();
  }

  /** Another run sees the old file or the new one, never a part. */
  void replace(Path file, IOConsumer<Writer> content) {
    try {
      Files.createDirectories(path);
    } catch (IOException e) {
      throw UserError.cannot("write", file, e);
    }
    AtomicFile.replace(file, "." + UUID.randomUUID() + ".tmp", content);
  }
}
