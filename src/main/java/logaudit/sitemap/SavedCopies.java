package logaudit.sitemap;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import logaudit.base.web.WebUrls;
import org.apache.commons.io.FilenameUtils;

/** Finds the sitemaps of a local index among the files beside it. */
final class SavedCopies {
  private final File index;
  private final Map<String, Long> childrenByName;

  SavedCopies(Path index, List<String> children) {
    this.index = index.toFile();
    childrenByName =
        children.stream().flatMap(SavedCopies::names).collect(groupingBy(name -> name, counting()));
  }

  /** Empty also when the name is shared, as /en/map.xml and /de/map.xml share theirs. */
  Optional<Path> of(String child) {
    return names(child)
        .filter(name -> childrenByName.getOrDefault(name, 0L) == 1 && !name.equals(index.getName()))
        .map(name -> new File(index.getParentFile(), name))
        .filter(File::isFile)
        .map(File::toPath)
        .findFirst();
  }

  /** With the query, as wget saves a URL, and without it, as curl does. Never with a folder. */
  private static Stream<String> names(String child) {
    URI url = WebUrls.tryParse(child).orElse(null);
    String path = url == null ? child : url.getPath();
    String query = url == null || url.getQuery() == null ? "" : "?" + url.getQuery();
    return Stream.of(path + query, path)
        .map(text -> text.substring(FilenameUtils.indexOfLastSeparator(text) + 1))
        .distinct();
  }
}
