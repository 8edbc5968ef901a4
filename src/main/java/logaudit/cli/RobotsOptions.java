package logaudit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import logaudit.base.UserError;
import logaudit.robots.RobotsSource;
import logaudit.robots.RobotsVersion;
import logaudit.robots.WrongContent;
import picocli.CommandLine.Option;

/** The robots.txt files that a command judges by. */
final class RobotsOptions {
  @Option(
      names = "--robots",
      paramLabel = "SRC",
      description =
          "The robots.txt, as [HOST=]FILE_OR_URL[@TIME]. Repeat it for several hosts, or for"
              + " versions of one file: @TIME is when that version went live.")
  private List<String> sources = new ArrayList<>();

  /** For a command that also has something to say without one. */
  List<RobotsVersion> loadIfGiven() {
    return sources.isEmpty() ? List.of() : load();
  }

  List<RobotsVersion> load() {
    return load(Set.of());
  }

  List<RobotsVersion> load(Set<WrongContent> tolerated) {
    if (sources.isEmpty()) {
      throw new UserError(
          "--robots SRC is missing. Give the site's robots.txt, as a file or a URL.");
    }
    List<RobotsVersion> versions = new ArrayList<>();
    for (String source : sources) {
      versions.add(RobotsSource.parse(source).load(tolerated));
    }
    return versions;
  }

  /** The paths of those that are local files. */
  List<String> files() {
    return sources.stream()
        .map(RobotsSource::parse)
        .filter(source -> !source.isUrl())
        .map(RobotsSource::location)
        .toList();
  }
}
