package logaudit.ingest;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logaudit.dedup.Position;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;
import logaudit.stack.FileProfile;

/**
 * The files behind the sources. Neighbouring sources with one name are the parts of a file that was
 * read in pieces, each of which numbers its lines from 1.
 */
public final class Sources implements Serializable {
  public final List<FileProfile> profiles = new ArrayList<>();

  /** Each source's file, and the lines of that file that come before it. */
  private final long[] origins;

  final KnownHeaders headers;

  /** Fills {@code stats} with one merged entry for each file. */
  Sources(List<LogSource> sources, Survey survey, List<SourceStats> stats) {
    origins = new long[sources.size()];
    headers = survey.headers;
    List<String> names = new ArrayList<>();
    List<Long> lines = new ArrayList<>();
    for (int index = 0; index < sources.size(); index++) {
      String name = sources.get(index).name();
      if (index == 0 || !name.equals(sources.get(index - 1).name())) {
        names.add(name);
        lines.add(0L);
        stats.add(new SourceStats());
      }
      int file = names.size() - 1;
      SourceStats part = Objects.requireNonNull(survey.sources.remove(index));
      origins[index] = Position.of(file, lines.get(file));
      lines.set(file, lines.get(file) + Objects.requireNonNull(part.summary).lines());
      stats.get(file).merge(part);
    }
    for (int file = 0; file < names.size(); file++) {
      SourceStats whole = stats.get(file);
      LogReader.Summary summary = Objects.requireNonNull(whole.summary);
      profiles.add(
          new FileProfile(
              names.get(file),
              summary.format(),
              summary.tier(),
              lines.get(file),
              whole.readable,
              whole.shapes,
              whole.span(),
              whole.bytesSent));
    }
  }

  /** Turns a position in a source into a position in its file. */
  public long locate(long position) {
    return origins[Position.file(position)] + Position.line(position);
  }

  public List<String> names() {
    return profiles.stream().map(FileProfile::name).toList();
  }
}
