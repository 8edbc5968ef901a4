package logaudit.ingest;

import java.io.Serializable;
import logaudit.base.Hashes;
import logaudit.base.TimeRange;
import logaudit.dedup.Lane;
import logaudit.dedup.Position;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import logaudit.log.line.Slice;
import logaudit.log.line.Unreadable;
import logaudit.robots.RobotsPath;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecentText;
import logaudit.shuffle.RecordWriter;

/** One thread's share of the reading pass: log lines in, partitioned records and a survey out. */
public final class Intake implements LineSink {
  /**
   * What the reading pass must know.
   *
   * @param allText keep every line's target and user agent, as the list of requests needs
   */
  public record Plan(Settings settings, boolean allText) implements Serializable {}

  private final Plan plan;
  private final boolean shared;
  private final TimeRange range;
  private final TimeRange context;
  private final TimeRange robotsContext;
  private final RecordWriter out;
  private final AgentCache agents;
  private final Survey survey;
  private final long[] shapes = new long[Lane.SHAPES];
  private final RecentText hosts = new RecentText();
  private SourceStats stats = new SourceStats();
  private int source = -1;
  private final long[] browsing = new long[256];
  private int browsers;

  Intake(Plan plan, boolean shared, RecordWriter out) {
    this.shared = shared;
    this.plan = plan;
    this.out = out;
    range = plan.settings.range();
    context = range.widen(Settings.CONTEXT);
    robotsContext = range.widen(Settings.ROBOTS_CONTEXT);
    agents = new AgentCache(plan.settings.table());
    survey = new Survey(range);
  }

  /** Reads one batch of the source with this index. Returns false at its end. */
  boolean readBatch(int index, LogReader reader) {
    // A log that one thread reads alone is one run of lines, which keeps the survey small.
    if (shared || index != source) {
      survey.rejects.beginBatch();
    }
    source = index;
    stats = survey.source(index);
    boolean more = reader.readBatch(this);
    for (int shape = 0; shape < shapes.length; shape++) {
      if (shapes[shape] > 0) {
        stats.shapes.merge(shape, shapes[shape], Long::sum);
        shapes[shape] = 0;
      }
    }
    return more;
  }

  /** One intake must be told this for each source. */
  void endSource(int index, LogReader.Summary summary) {
    survey.source(index).summary = summary;
  }

  Survey finish() {
    flushBrowsing();
    return survey;
  }

  @Override
  public void unreadable(long number, Unreadable reason) {
    survey.rejects.unreadable(Position.of(source, number), reason);
  }

  @Override
  public void line(LogLine line) {
    long position = Position.of(source, line.number);
    boolean inRange = range.contains(line.time);
    stats.readable++;
    survey.rejects.readable(position, inRange);
    if (line.mark == LogLine.Mark.INTERNAL && plan.settings.merge()) {
      survey.internal += inRange ? 1 : 0;
    } else if (context.contains(line.time) || isRobotsContext(line)) {
      keep(line, position, inRange);
    }
  }

  private boolean isRobotsContext(LogLine line) {
    return robotsContext.contains(line.time)
        && RobotsPath.is(line.target.bytes, line.target.from, line.target.to);
  }

  private void keep(LogLine line, long position, boolean inRange) {
    Agent agent = agents.get(line.agent);
    Slice target = line.target;
    long key = Hashes.of(target.bytes, target.from, target.to);
    int flags = Lane.shapeOf(line);
    shapes[flags]++;
    survey.count(flags, Cursor.partitionOf(key), 1);
    if (agent.claim == Roster.PERSON) {
      flags |= personFlags(line, inRange);
    } else {
      flags |= LineRecord.TARGET;
      if (agent.claim == Roster.UNLISTED) {
        survey.bots.add(agent.name, 1);
      }
    }
    if (plan.allText) {
      flags |= LineRecord.TARGET | LineRecord.AGENT;
    }
    if (!line.host.isEmpty()) {
      survey.hosts.add(hosts.of(line.host.bytes, line.host.from, line.host.to), 1);
    }
    (line.zoneAssumed ? stats.zoneless : survey.coverage).add(line.time);
    stats.first = Math.min(stats.first, line.time);
    stats.last = Math.max(stats.last, line.time);
    stats.hasIds |= !line.requestId.isEmpty();
    stats.hasZones |= !line.zoneAssumed;
    LineRecord.write(line, key, position, agent, flags, out);
  }

  // Each one misses the processor's cache, and in a run the misses overlap.
  private void noteBrowsing(long client) {
    browsing[browsers++] = client;
    if (browsers == browsing.length) {
      flushBrowsing();
    }
  }

  private void flushBrowsing() {
    for (; browsers > 0; browsers--) {
      survey.browsing.add(browsing[browsers - 1]);
    }
  }

  private int personFlags(LogLine line, boolean inRange) {
    boolean asset = Browsing.isAsset(line.target.bytes, line.target.from, line.target.to);
    if (asset || line.hasReferer) {
      if (inRange
          && (line.hasReferer
              || !Browsing.isSiteIcon(line.target.bytes, line.target.from, line.target.to))) {
        noteBrowsing(Hashes.of(line.clientHigh, line.clientLow));
      }
      return asset ? LineRecord.ASSET : 0;
    }
    return line.logsReferer ? LineRecord.BARE_PAGE | LineRecord.TARGET | LineRecord.AGENT : 0;
  }
}
