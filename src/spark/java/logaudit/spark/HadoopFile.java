package logaudit.spark;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import logaudit.base.UserError;
import logaudit.log.DistinctFiles;
import logaudit.log.LogFile;
import logaudit.log.LogSettings;
import logaudit.log.io.LogText;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A whole log in a Hadoop file system. It is read up to the size that it was listed with, so a task
 * that is run again sees the same lines even if the file has grown.
 *
 * @param host for lines that have none, or null
 * @param inFolder it was found and not named, so it may be something other than a log
 */
record HadoopFile(
    String name,
    URI uri,
    long size,
    @Nullable String host,
    boolean inFolder,
    LogSettings settings,
    Broadcast<SerializableConfiguration> hadoop)
    implements LogSource, DistinctFiles.Named {

  @Override
  public LogReader open() {
    return asLogFile().open(bytes(0, size));
  }

  LogFile asLogFile() {
    return new LogFile(name, null, size, host, inFolder, false, settings);
  }

  LogText text() {
    return LogText.open(name, bytes(0, size));
  }

  InputStream bytes(long from, long to) {
    try {
      Path path = new Path(uri);
      FSDataInputStream stream = HadoopFiles.systemOf(path, hadoop.value().value()).open(path);
      if (from > 0 && from < to) {
        stream.seek(from);
      }
      return BoundedInputStream.builder().setInputStream(stream).setMaxCount(to - from).get();
    } catch (IOException e) {
      throw UserError.cannot("read", name, e);
    }
  }
}
