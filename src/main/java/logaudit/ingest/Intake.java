package logaudit.ingest;

import java.util.Arrays;
import java.util.List;
import logaudit.base.Address;
import logaudit.base.Fingerprints;
import logaudit.base.Hashes;
import logaudit.base.Targets;
import logaudit.base.TimeRange;
import logaudit.crawler.UrlKind;
import logaudit.crawler.UrlKinds;
import logaudit.dedup.Lane;
import logaudit.dedup.Position;
import logaudit.log.line.Extra;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import logaudit.log.line.Slice;
import logaudit.log.line.Unreadable;
import logaudit.robots.RobotsPath;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.RecordWriter;
import org.jspecify.annotations.Nullable;

/** One thread's share of the reading pass: log lines in, partitioned records and a survey out. */
final class Intake implements LineSink {
  /** A header is most of a line, and one address in this many is enough to name a group of them. */
  private static final int HEADER_SAMPLE = 8;

  private final boolean shared;
  private final TimeRange range;
  private final TimeRange context;
  private final TimeRange robotsContext;
  private final RecordWriter out;
  private final AgentCache agents;
  private final UrlKinds urls;
  private final Referers referers;
  private final Survey survey;
  private final int alwaysKept;
  private final List<Extra> unwanted;
  private final long[] shapes = new long[Lane.SHAPES];

  private SourceStats stats = new SourceStats();
  private int source = -1;
  private byte[] hostBytes = {};
  private String host = "";

  /** That of the last line, if it was kept. */
  private @Nullable Agent lastAgent;

  /** Keeps the compiler from dropping the reads of {@link #expect}. */
  long fetched;

  Intake(Settings settings, Needs needs, boolean shared, AgentCache agents, RecordWriter out) {
    this.shared = shared;
    this.out = out;
    unwanted = Extra.ALL.stream().filter(extra -> !needs.includes(Needs.of(extra))).toList();
    alwaysKept =
        (needs.includes(Needs.AGENT) ? LineRecord.AGENT : 0)
            | (unwanted.equals(Extra.ALL) ? 0 : LineRecord.EXTRAS)
            | (needs.includes(Needs.LINE) ? LineRecord.WHOLE_LINE : 0);
    urls = settings.callers().urls();
    referers = new Referers(settings.callers().senders());
    range = settings.range();
    context = range.widen(Settings.CONTEXT);
    robotsContext = range.widen(Settings.ROBOTS_CONTEXT);
    this.agents = agents;
    survey = new Survey(range);
    survey.headers = agents.known;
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
    return survey;
  }

  @Override
  public void unreadable(long number, Unreadable reason) {
    survey.rejects.unreadable(Position.of(source, number), reason);
  }

  @Override
  public void resume(long number, long timeBefore) {
    survey.rejects.readable(Position.of(source, number), range.contains(timeBefore));
  }

  @Override
  public void line(LogLine line) {
    long position = Position.of(source, line.number);
    boolean inRange = range.contains(line.time);
    lastAgent = null;
    stats.readable++;
    survey.rejects.readable(position, inRange);
    if (line.mark == LogLine.Mark.INTERNAL) {
      survey.internal += inRange ? 1 : 0;
    } else if (inRange || context.contains(line.time) || isRobotsContext(line)) {
      keep(line, position);
    }
  }

  @Override
  public boolean twin(LogLine line) {
    Agent agent = lastAgent;
    long position = Position.of(source, line.number);
    int shape = Lane.shapeOf(line);
    if (agent == null
        || (alwaysKept & LineRecord.WHOLE_LINE) != 0
        || !context.contains(line.time)
        || !LineRecord.writeTwin(line, position, shape, agent, out)) {
      return false;
    }
    stats.readable++;
    note(line, position, shape, agent);
    return true;
  }

  @Override
  public void expect(long[] targets, long[] headers, int from, int to) {
    out.fetch(targets, from, to);
    fetched += agents.fetch(headers, from, to);
  }

  private boolean isRobotsContext(LogLine line) {
    return robotsContext.contains(line.time)
        && RobotsPath.is(line.target.bytes, line.target.from, line.target.to);
  }

  private void keep(LogLine line, long position) {
    if (Address.isTranslated(line.clientHigh, line.clientLow)) {
      stats.hasNat64 = true;
      line.clientHigh = 0;
      line.clientLow |= Address.IPV4;
    }
    Agent agent = agents.get(line.agent);
    int spelling =
        chooseKey(line.target.fingerprint(), line.target.bytes, line.target.from, line.target.to);
    int shape = Lane.shapeOf(line);
    long client = note(line, position, shape, agent);
    lastAgent = agent;
    boolean browsersPage = agent.claim == Roster.PERSON && !UrlKind.ASSET.in(out.keyFacts());
    long referer = browsersPage && line.hasReferer ? referers.digest(line.extra(Extra.REFERER)) : 0;
    int texts =
        alwaysKept | (browsersPage && (client & (HEADER_SAMPLE - 1)) == 0 ? LineRecord.AGENT : 0);
    if ((texts & LineRecord.EXTRAS) != 0) {
      unwanted.forEach(extra -> line.extra(extra).clear());
    }
    LineRecord.write(line, position, shape, agent, referer, texts | spelling, out);
  }

  /** Adds a line that is kept to the survey, and returns its client's hash. */
  private long note(LogLine line, long position, int shape, Agent agent) {
    shapes[shape]++;
    survey.count(shape, Cursor.partitionOf(out.keyHash()), 1);
    long client = Hashes.of(line.clientHigh, line.clientLow);
    noteCaller(line, agent, client);
    if (!line.host.isEmpty()) {
      noteHost(line.host);
    }
    stats.add(line);
    survey.sample.add(line, position, out.keyHash(), agent.hash, agent.claim);
    return client;
  }

  /** A URL's key has its escapes in upper case. Returns a flag if the line spells it otherwise. */
  private int chooseKey(long fingerprint, byte[] target, int from, int to) {
    if (out.recall(fingerprint, target, from, to)) {
      return 0;
    }
    byte[] upper = Targets.respelt(target, from, to);
    if (upper != null) {
      chooseKey(Fingerprints.of(upper, 0, upper.length), upper, 0, upper.length);
      return LineRecord.SPELLING;
    }
    out.addKey(Hashes.of(target, from, to), urls.of(target, from, to), target, from, to);
    return 0;
  }

  private void noteCaller(LogLine line, Agent agent, long client) {
    int kinds = out.keyFacts();
    if (UrlKind.probeWeight(kinds, line.status) > 0
        || (UrlKind.LOGIN.in(kinds) && !LineRecord.isGet(line.method))) {
      survey.watchlist.addOdd(client);
    }
    if (range.contains(line.time)) {
      survey.busy.add(client, line.size);
      survey.refererBalance += line.logsReferer && !line.refererDropped ? 1 : -1;
    }
    if (agent.claim == Roster.UNLISTED) {
      survey.bots.add(agent.name, 1);
      if (!line.clientUnknown && agent.flags == LineRecord.TOOL) {
        survey.watchlist.addOdd(client);
      }
    } else if (!line.clientUnknown) {
      boolean browser = agent.claim == Roster.PERSON;
      stats.addressesAt(line.time).add(line.clientHigh, line.clientLow, client, browser);
      if (browser) {
        survey.watchlist.addBrowser(client, Hashes.of(out.keyHash(), line.time));
      } else {
        survey.watchlist.addListedCrawler(client);
      }
    }
  }

  private void noteHost(Slice text) {
    if (!Arrays.equals(hostBytes, 0, hostBytes.length, text.bytes, text.from, text.to)) {
      hostBytes = Arrays.copyOfRange(text.bytes, text.from, text.to);
      host = text.toString();
    }
    survey.hosts.add(host, 1);
  }
}
