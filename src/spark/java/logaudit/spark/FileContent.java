package logaudit.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import logaudit.log.Recognition;
import logaudit.log.io.ArchiveKind;
import logaudit.log.io.LogText;
import logaudit.log.line.LogSource;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * What an executor saw in a file, which decides how it is shared out.
 *
 * @param format set if it is larger than a part, and any run of its lines can be read alone
 * @param members none unless it is a tar or zip file
 */
record FileContent(@Nullable Recognition format, List<Member> members) implements Serializable {
  private static final int HEADS_PER_TASK = 64;
  private static final FileContent WHOLE = new FileContent(null, List.of());

  record Member(String name, long size) implements Serializable {}

  /** Whole files, parts of large ones and archives' members, in the single machine's order. */
  static List<LogSource> sources(List<HadoopFile> files, long partBytes, JavaSparkContext spark) {
    int tasks = Math.max(spark.defaultParallelism(), files.size() / HEADS_PER_TASK);
    List<FileContent> contents =
        spark
            .parallelize(files, Math.min(tasks, files.size()))
            .map(file -> of(file, partBytes))
            .collect();
    List<LogSource> sources = new ArrayList<>();
    for (int at = 0; at < files.size(); at++) {
      sources.addAll(contents.get(at).sourcesOf(files.get(at), partBytes));
    }
    // The sort is stable, so a file's parts stay in order.
    sources.sort(Comparator.comparing(LogSource::name));
    return sources;
  }

  private static FileContent of(HadoopFile file, long partBytes) {
    try (LogText text = file.text()) {
      if (ArchiveKind.of(text.peek(ArchiveKind.SIGNATURE_BYTES)) != null) {
        return new FileContent(
            null,
            ArchivedLog.unpack(file).stream()
                .map(log -> new Member(log.name(), log.size()))
                .toList());
      }
      if (file.size() <= partBytes || !text.isVerbatim()) {
        return WHOLE;
      }
      Recognition found = Recognition.of(text, file.host(), file.settings());
      return found.splittable() ? new FileContent(found, List.of()) : WHOLE;
    }
  }

  private List<LogSource> sourcesOf(HadoopFile file, long partBytes) {
    if (format != null) {
      return FilePart.cut(file, format, partBytes);
    }
    List<LogSource> logs = new ArrayList<>();
    for (Member member : members) {
      logs.add(new ArchivedLog(file, logs.size(), member.name, member.size));
    }
    return logs.isEmpty() ? List.of(file) : logs;
  }
}
