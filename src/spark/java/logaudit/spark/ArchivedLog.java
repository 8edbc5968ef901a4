package logaudit.spark;

import java.util.List;
import logaudit.log.LogSources;
import logaudit.log.io.LogText;
import logaudit.log.io.MemberSpool;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;

/** The member at {@code index} of a tar or zip file. */
record ArchivedLog(HadoopFile archive, int index, String name, long size) implements LogSource {
  /**
   * An archive can only be unpacked from its start, and its members come one after another. So each
   * of an executor's threads keeps its latest one on disk.
   */
  private static final ThreadLocal<Unpacked> LATEST = new ThreadLocal<>();

  private record Unpacked(String archive, MemberSpool spool, List<LogSource> members) {}

  @Override
  public LogReader open() {
    return unpack(archive).get(index).open();
  }

  /** The members, which can be read until this thread unpacks another archive. */
  static List<LogSource> unpack(HadoopFile archive) {
    Unpacked latest = LATEST.get();
    if (latest != null) {
      if (latest.archive.equals(archive.name()) && !latest.spool.isClosed()) {
        return latest.members;
      }
      latest.spool.close();
      LATEST.remove();
    }
    MemberSpool spool = new MemberSpool(ExecutorTask.localFolder());
    try (LogText text = archive.text()) {
      List<LogSource> members = LogSources.members(archive.asLogFile(), text, spool);
      LATEST.set(new Unpacked(archive.name(), spool, members));
      return members;
    } catch (RuntimeException e) {
      spool.close();
      throw e;
    }
  }
}
