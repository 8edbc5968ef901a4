package logaudit.ingest;

import java.util.List;
import logaudit.log.line.LogSource;
import logaudit.shuffle.Feed;
import logaudit.shuffle.Progress;

/**
 * The logs as the reading pass's input.
 *
 * @param firstIndex the place of the first of these logs among all
 * @param shared several threads may take turns at one log
 */
public record LogFeed(
    List<LogSource> logs, int firstIndex, boolean shared, Settings settings, Needs needs)
    implements Feed<Survey> {
  @Override
  public long[] sizes() {
    return logs.stream().mapToLong(LogSource::size).toArray();
  }

  @Override
  public LogFeed part(int from, int to) {
    return new LogFeed(
        List.copyOf(logs.subList(from, to)), firstIndex + from, false, settings, needs);
  }

  @Override
  public Open<Survey> open(Progress progress) {
    OpenLogs open = new OpenLogs(logs, firstIndex, progress);
    // A cluster's tasks would each send back their own, so they keep none.
    AgentCache agents =
        new AgentCache(
            settings.table(), new KnownHeaders(shared ? KnownHeaders.USUAL_CHARACTERS : 0));
    return (out, stopped) -> {
      Intake intake = new Intake(settings, needs, shared, agents, out);
      open.readInto(intake, stopped);
      return intake.finish();
    };
  }
}
