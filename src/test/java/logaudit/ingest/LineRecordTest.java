package logaudit.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import logaudit.Hit;
import logaudit.base.Address;
import logaudit.base.Hashes;
import logaudit.base.TimeRange;
import logaudit.crawler.CrawlerTable;
import logaudit.crawler.UrlKind;
import logaudit.dedup.Lane;
import logaudit.dedup.Line;
import logaudit.dedup.Overlaps;
import logaudit.log.line.Extra;
import logaudit.log.line.Extras;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogReader;
import logaudit.log.line.LogSource;
import logaudit.shuffle.Budget;
import logaudit.shuffle.HeldBlocks;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.RecordBlock;
import logaudit.shuffle.RecordWriter;
import logaudit.shuffle.Sorter;
import logaudit.shuffle.TempFolder;
import logaudit.stack.Lanes;
import logaudit.stack.Merging;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class LineRecordTest {
  /** It has room for only some of the headers. */
  private static final AgentCache AGENTS =
      new AgentCache(CrawlerTable.load(null), new KnownHeaders(400));

  private static final long KEY = 77;
  private static final long POSITION = 12;

  /** It is filled again and again, as in a run, so a field that is left over shows. */
  private final Line read = new Line();

  private Random dice = new Random(0);

  private record Unread(String name, long size) implements LogSource {
    @Override
    public LogReader open() {
      throw new UnsupportedOperationException();
    }
  }

  @Property(tries = 400, seed = "3", shrinking = ShrinkingMode.OFF)
  void aLineComesBackAsItWasWritten(@ForAll long seed) {
    dice = new Random(new Random(seed).nextLong());
    LogLine line = randomLine();
    Agent agent = AGENTS.get(line.agent);
    int texts =
        pick(0, LineRecord.AGENT) | pick(0, LineRecord.EXTRAS) | pick(0, LineRecord.WHOLE_LINE);
    long referer = pick(0L, dice.nextLong());
    List<RecordBlock> blocks = new ArrayList<>();
    RecordWriter out = HeldBlocks.writerInto(blocks, 4096);
    out.addKey(KEY, UrlKind.ASSET.bit, line.target.bytes, line.target.from, line.target.to);
    LineRecord.write(line, POSITION, Lane.shapeOf(line), agent, referer, texts, out);
    out.flush();

    try (TempFolder temp = new TempFolder(TempFolder.defaultParent())) {
      new Sorter(Budget.of(1), temp)
          .sort(
              blocks.iterator(),
              NoSummary.forEach(
                  record -> {
                    decoder(line).read(record, read);
                    assertThat(List.of(LineRecord.clientOf(record), LineRecord.startOf(record)))
                        .containsExactly(read.client, read.start);
                  }));
    }

    assertSameFields(line, agent);
    assertSameTexts(line, texts);
    assertThat(List.of(read.referer, read.sender))
        .containsExactly((int) (referer >>> Integer.SIZE), (int) referer);
  }

  @Example
  void aHeaderWithAnothersHashIsNotTakenForKnown() {
    KnownHeaders known = new KnownHeaders(1_000);

    assertThat(
            List.of(
                known.offer(7, "Googlebot"),
                known.offer(7, "forged"),
                known.offer(8, "x".repeat(1_000))))
        .containsExactly(0, KnownHeaders.NONE, KnownHeaders.NONE);
    assertThat(known.get(0)).isEqualTo("Googlebot");
  }

  private void assertSameFields(LogLine line, Agent agent) {
    assertThat(
            List.of(
                read.url, read.position, read.stamp, read.clientHigh, read.clientLow, read.size))
        .containsExactly(KEY, POSITION, line.time, line.clientHigh, line.clientLow, line.size);
    assertThat(read.stamp - read.start).isEqualTo(line.stampsEnd && line.duration > 0 ? 2000 : 0);
    assertThat(List.of(read.status, read.duration, read.claim, read.lane.shape()))
        .containsExactly(line.status, line.duration, agent.claim, Lane.shapeOf(line));
    assertThat(List.of(read.method, read.host, read.clientName))
        .containsExactly(line.method.toString(), line.host.toString(), line.clientName.toString());
    assertThat(List.of(read.zoneAssumed, read.clientUnknown, read.id != 0, read.forwarded != 0))
        .containsExactly(
            line.zoneAssumed,
            line.clientUnknown,
            !line.requestId.isEmpty(),
            line.forwardedLow != 0);
    assertThat(read.client).isEqualTo(Hashes.of(line.clientHigh, line.clientLow));
    assertThat(read.toolHeader).isEqualTo(agent.flags == LineRecord.TOOL);
    assertThat(read.serviceHeader).isEqualTo(agent.flags == LineRecord.SERVICE);
    if (agent.claim == Roster.UNLISTED) {
      assertThat(read.claimedName).isEqualTo(agent.name);
    }
  }

  private void assertSameTexts(LogLine line, int texts) {
    assertThat(read.target).isEqualTo(line.target.toString().getBytes(UTF_8));
    assertThat(read.asset).isTrue();
    assertThat(read.agent).isEqualTo((texts & LineRecord.AGENT) == 0 ? "" : line.agent.toString());
    assertThat(read.text)
        .isEqualTo((texts & LineRecord.WHOLE_LINE) == 0 ? "" : line.text.toString());
    assertThat(read.extras)
        .isEqualTo((texts & LineRecord.EXTRAS) == 0 ? Line.NO_EXTRAS : Extras.of(line));
  }

  private LogLine randomLine() {
    LogLine line = new LogLine();
    line.time = pick(-5000L, 1_786_010_400_123L);
    line.zoneAssumed = dice.nextBoolean();
    line.stampsEnd = dice.nextBoolean();
    line.duration = pick(LogLine.UNKNOWN, 0, 2500);
    line.clientHigh = pick(0L, dice.nextLong());
    line.clientLow =
        line.clientHigh == 0
            ? Address.IPV4 | Integer.toUnsignedLong(dice.nextInt())
            : dice.nextLong();
    line.clientUnknown = dice.nextBoolean();
    line.forwardedLow = pick(0L, Address.IPV4 | 9);
    line.protocol = pick(LogLine.Protocol.values());
    line.status = pick(0, 200, 999);
    line.size = pick(-1L, 0L, (long) Integer.MAX_VALUE, 1L << 40);
    line.clientName.set(pick("", "crawl-1.example"));
    line.method.set(pick("GET", "HEAD", "PROPFIND"));
    line.target.set(pick("/", "/größe?q=" + "x".repeat(5000)));
    line.host.set(pick("", "shop.example"));
    line.text.set("the whole line");
    line.requestId.set(pick("", "a1b2c3d4"));
    line.agent.set(pick(Hit.FIREFOX, Hit.GPTBOT, "curl/8.5.0", "NewBot/1.0", ""));
    line.extra(Extra.ALL.get(0)).set(pick("", "https://example.org/"));
    return line;
  }

  private static LineRecord decoder(LogLine line) {
    Survey survey = new Survey(TimeRange.ALL);
    survey.headers = AGENTS.known;
    SourceStats stats = survey.source(0);
    stats.shapes.put(Lane.shapeOf(line), 1L);
    stats.first = line.time;
    stats.last = line.time;
    stats.summary = new LogReader.Summary("combined", LogReader.Tier.SERVER, POSITION, List.of());
    Sources sources = new Sources(List.of(new Unread("access.log", 0)), survey, new ArrayList<>());
    return new LineRecord(sources, Lanes.of(sources.profiles, Overlaps.NONE, Merging.LEARNT));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[dice.nextInt(choices.length)];
  }
}
