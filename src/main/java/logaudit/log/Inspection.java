package logaudit.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import logaudit.log.format.Format;
import logaudit.log.format.KeyedFormat;
import logaudit.log.format.WrappedFormat;
import logaudit.log.line.LogSource;
import org.jspecify.annotations.Nullable;

/** Watches logs while they are read, and then says what was understood of each kind of file. */
public final class Inspection {
  private static final LogKind.Lack ADDRESS =
      new LogKind.Lack(
          "address",
          "Most lines show only a proxy, so no crawler can be verified. Log $http_x_forwarded_for in nginx or %{X-Forwarded-For}i in Apache, or name its key with --field forwarded=KEY.");
  private static final LogKind.Lack HOST =
      new LogKind.Lack(
          "host",
          "That matters only with several sites. Write HOST=LOG, or log $host in nginx or %v in Apache.");
  private static final LogKind.Lack REFERER =
      new LogKind.Lack(
          "referer",
          "It helps to tell people from disguised crawlers. Log $http_referer in nginx or %{Referer}i in Apache, or name its key with --field referer=KEY.");

  private final List<WatchedLog> logs;

  /** Takes the sources that {@link LogSources#find} gave. */
  public Inspection(List<LogSource> sources) {
    logs = sources.stream().map(source -> new WatchedLog((StoredLog) source)).toList();
  }

  /** Read these in place of the originals. */
  public List<LogSource> sources() {
    return List.copyOf(logs);
  }

  /** Complete once the sources have been read. Readable kinds come first. */
  public List<LogKind> kinds() {
    Map<Object, List<WatchedLog>> alike = new LinkedHashMap<>();
    for (WatchedLog log : logs) {
      if (log.recognition != null) {
        Format format = log.recognition.detection.format();
        Object kind =
            format == null
                ? log.recognition.cause().replace(log.name(), "")
                : List.of(
                    format.about(),
                    formatStrings(format),
                    keys(format),
                    Optional.ofNullable(place(format)));
        alike.computeIfAbsent(kind, unused -> new ArrayList<>()).add(log);
      }
    }
    return alike.values().stream()
        .map(Inspection::describe)
        .sorted(Comparator.comparing(kind -> kind.format() == null))
        .toList();
  }

  private static LogKind describe(List<WatchedLog> files) {
    WatchedLog first = files.get(0);
    Format format = Objects.requireNonNull(first.recognition).detection.format();
    long lines = sum(files, log -> log.lines);
    List<LogKind.Lack> lacks = new ArrayList<>();
    if (2 * sum(files, log -> log.withAddress) < lines) {
      lacks.add(ADDRESS);
    }
    if (2 * sum(files, log -> log.withHost) < lines) {
      lacks.add(HOST);
    }
    if (2 * sum(files, log -> log.withReferer) < lines) {
      lacks.add(REFERER);
    }
    return new LogKind(
        files.stream().map(WatchedLog::name).toList(),
        format == null ? null : format.about().name(),
        format == null ? null : place(format),
        format == null ? List.of() : formatStrings(format),
        format == null ? Map.of() : keys(format),
        first.problem,
        lines,
        sum(files, log -> log.unreadable),
        List.copyOf(first.rows.values()),
        lacks);
  }

  private static long sum(List<WatchedLog> files, ToLongFunction<WatchedLog> count) {
    return files.stream().mapToLong(count).sum();
  }

  private static @Nullable String place(Format format) {
    return format instanceof WrappedFormat wrapped ? wrapped.wrapping().place() : null;
  }

  private static List<String> formatStrings(Format format) {
    return format.layouts().stream().map(Format::logFormat).filter(Objects::nonNull).toList();
  }

  /** A format string names its own fields. */
  private static Map<String, List<String>> keys(Format format) {
    Map<String, List<String>> keys = new TreeMap<>();
    if (format.main() instanceof KeyedFormat keyed && keyed.logFormat() == null) {
      keyed.vocabulary().used(keyed.keys()).stream()
          .sorted(Comparator.comparingInt(binding -> binding.rank))
          .forEach(
              binding ->
                  keys.computeIfAbsent(binding.label, unused -> new ArrayList<>())
                      .add(binding.key));
    }
    return keys;
  }
}
