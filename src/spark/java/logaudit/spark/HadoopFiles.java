package logaudit.spark;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.base.UserError;
import logaudit.log.DistinctFiles;
import logaudit.log.LogArgument;
import logaudit.log.LogSettings;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Turns LOG arguments into files, named as the single machine would name them. */
final class HadoopFiles {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private final LogSettings settings;
  private final Configuration conf;
  private final Broadcast<SerializableConfiguration> shipped;
  private final DistinctFiles<HadoopFile> found = new DistinctFiles<>();

  private HadoopFiles(LogSettings settings, JavaSparkContext spark) {
    this.settings = settings;
    conf = spark.hadoopConfiguration();
    shipped = spark.broadcast(new SerializableConfiguration(conf));
  }

  /** Takes files, folders, globs and HOST=LOG. Each file comes once, sorted by name. */
  static List<HadoopFile> find(
      List<String> arguments, LogSettings settings, JavaSparkContext spark) {
    HadoopFiles files = new HadoopFiles(settings, spark);
    arguments.forEach(files::add);
    return files.found.sortedByName(arguments);
  }

  /** Hadoop's checksum files for local disks cannot cope with a colon in a name. */
  static FileSystem systemOf(Path path, Configuration conf) throws IOException {
    FileSystem system = path.getFileSystem(conf);
    return system instanceof LocalFileSystem local ? local.getRaw() : system;
  }

  private void add(String argument) {
    LogArgument given = LogArgument.parse(argument);
    String host = given.host();
    String name = given.location();
    if (name.isEmpty() || name.equals("-")) {
      throw new UserError(
          "\"" + argument + "\" is no file. On Spark, LOG is a file, a folder or a glob.");
    }
    try {
      Path path =
          new Path(SCHEME.matcher(name).lookingAt() || name.startsWith("/") ? name : "./" + name);
      FileSystem system = systemOf(path, conf);
      Matcher wildcard = WILDCARD.matcher(name);
      if (!wildcard.find() || system.exists(path)) {
        walk(system, system.getFileStatus(path), name, host, new HashSet<>());
        return;
      }
      FileStatus[] matches = system.globStatus(path);
      if (matches == null || matches.length == 0) {
        throw new UserError("no file matches " + name + ". Check the pattern.");
      }
      String typed = name.substring(0, name.lastIndexOf('/', wildcard.start()) + 1);
      URI folder = system.makeQualified(new Path(typed.isEmpty() ? "." : typed)).toUri();
      for (FileStatus match : matches) {
        String below = folder.relativize(match.getPath().toUri()).getPath();
        walk(system, match, typed + below, host, new HashSet<>());
      }
    } catch (FileNotFoundException e) {
      throw UserError.cannot("read", name, new NoSuchFileException(name));
    } catch (IOException e) {
      throw UserError.cannot("read", name, e);
    } catch (IllegalArgumentException e) {
      throw new UserError("cannot read " + name + ": " + e.getMessage() + ". Check the path.", e);
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException missing) {
        throw new UserError(
            "cannot read "
                + name
                + ": "
                + missing.getMessage()
                + ". Add this file system's connector with --packages or --jars.",
            e);
      }
      throw e;
    }
  }

  private void walk(
      FileSystem system, FileStatus entry, String name, @Nullable String host, Set<URI> folders)
      throws IOException {
    URI uri = entry.getPath().toUri();
    if (isPipe(uri)) {
      if (folders.isEmpty()) {
        throw new UserError(name + " is a pipe or a device, which Spark cannot read. Name a file.");
      }
    } else if (!entry.isDirectory()) {
      found.add(
          identity(uri),
          new HadoopFile(name, uri, entry.getLen(), host, !folders.isEmpty(), settings, shipped));
    } else if (folders.add(identity(uri))) {
      String prefix = name.endsWith("/") ? name : name + "/";
      for (FileStatus child : system.listStatus(entry.getPath())) {
        walk(system, child, prefix + child.getPath().getName(), host, folders);
      }
    }
  }

  /** Hadoop would take it for an empty file. */
  private static boolean isPipe(URI uri) {
    File local = new File(uri.getPath());
    return "file".equals(uri.getScheme()) && !local.isFile() && !local.isDirectory();
  }

  /** On a local disk, links give one file several names. */
  private static URI identity(URI uri) throws IOException {
    return "file".equals(uri.getScheme())
        ? new File(uri.getPath()).getCanonicalFile().toURI()
        : uri;
  }
}
