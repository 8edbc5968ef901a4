package logaudit.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import logaudit.base.Address;
import logaudit.base.Times;
import logaudit.dedup.Line;
import logaudit.dedup.Request;
import logaudit.fleet.Members;
import logaudit.fleet.Signs;
import logaudit.ingest.Layout;
import logaudit.ingest.Needs;
import logaudit.ingest.ReadLogs;
import logaudit.ingest.Roster;
import logaudit.judge.Caller;
import logaudit.judge.Context;
import logaudit.judge.FoldWorker;
import logaudit.judge.Judged;
import logaudit.judge.Pipeline;
import logaudit.log.line.Extras;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.RecordWriter;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;
import logaudit.verdict.Ruling;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Lists requests in time order. They go through the sorter, so any number of them fit. */
@SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
public final class EvidencePasses {

  private static final Verdict[] VERDICTS = Verdict.values();
  private static final int FIXED_BYTES = 128;

  private EvidencePasses() {}

  /** Which requests to list. {@code fleet} is the id of the request's fleet. */
  public interface Choice {
    boolean includes(Judged judged, @Nullable String fleet);
  }

  /** What reading must keep for the rows. */
  public static Needs needs(boolean raw) {
    return new Needs(raw ? Needs.Text.LINES : Needs.Text.ALL, List.of()).and(Signs.NEEDS);
  }

  /** Gives the chosen requests in time order. It needs a local runner. */
  public static void list(
      Pipeline pipeline,
      Members fleets,
      Choice chosen,
      boolean hideClientNames,
      Consumer<Evidence> rows) {
    Runner runner = pipeline.runner();
    ReadLogs logs = pipeline.logs();
    Runner.Records records =
        runner
            .run(logs.records(), collect(logs.layout(), pipeline.context(), fleets, chosen))
            .records();
    runner.run(records, emit(pipeline.context(), hideClientNames, rows));
    records.discard();
  }

  private static Stage<NoSummary> collect(
      Layout layout, Context context, Members fleets, Choice chosen) {
    return (out, budget, temp) ->
        new FoldWorker<>(layout, context) {
          @Override
          protected void take(Judged judged) {
            int number = fleets.fleetOf(judged);
            String fleet = number == Members.NONE ? null : fleets.id(number);
            if (isReported(judged) && chosen.includes(judged, fleet)) {
              write(judged, Objects.requireNonNullElse(fleet, ""), out);
            }
          }

          @Override
          public NoSummary finish() {
            return NoSummary.NONE;
          }
        };
  }

  private static Stage<NoSummary> emit(
      Context context, boolean hideClientNames, Consumer<Evidence> rows) {
    return (out, budget, temp) ->
        NoSummary.forEach(record -> rows.accept(read(record, context, hideClientNames)));
  }

  private static void write(Judged judged, String fleet, RecordWriter out) {
    Request request = judged.request;
    Line line = request.line;
    Ruling ruling = judged.ruling;
    List<byte[]> texts = new ArrayList<>();
    String reason = Objects.requireNonNullElse(ruling.reason(), "");
    String rule = ruling.rule() == null ? "" : ruling.rule().text();
    for (String text :
        List.of(
            line.clientName,
            request.host,
            line.methodUnknown ? "" : line.method,
            line.agent,
            reason,
            rule,
            fleet)) {
      texts.add(text.getBytes(UTF_8));
    }
    texts.add(judged.target());
    texts.add(line.extras);
    List<Line> sources = request.sourceLines();
    List<byte[]> raw = sources.stream().map(source -> source.text.getBytes(UTF_8)).toList();
    int length = FIXED_BYTES + raw.stream().mapToInt(text -> 2 * Long.BYTES + text.length).sum();
    for (byte[] text : texts) {
      length += text.length;
    }
    out.begin(0, 0, request.time, request.position, length);
    texts.forEach(out::putText);
    out.putLong(line.clientUnknown ? 0 : line.clientHigh);
    out.putLong(line.clientUnknown ? 0 : line.clientLow);
    out.putInt(line.status);
    out.putLong(line.size);
    out.putInt(judged.crawler == null ? Roster.PERSON : judged.row());
    out.putInt(ruling.verdict().ordinal());
    out.putInt(ruling.rule() == null ? 0 : ruling.rule().line());
    for (int at = 0; at < sources.size(); at++) {
      out.putLong(sources.get(at).position);
      out.putText(raw.get(at));
    }
    out.end();
  }

  private static Evidence read(Cursor record, Context context, boolean hideClientNames) {
    String clientName = record.readText();
    String host = record.readText();
    String method = record.readText();
    String agent = record.readText();
    String reason = record.readText();
    String rule = record.readText();
    String fleet = record.readText();
    String url = record.readText();
    Map<String, @Nullable String> extras = Extras.texts(record.readBytes());
    Address address = new Address(record.readLong(), record.readLong());
    int status = record.readInt();
    long size = record.readLong();
    int row = record.readInt();
    Verdict verdict = VERDICTS[record.readInt()];
    int ruleLine = record.readInt();
    List<String> sources = new ArrayList<>();
    List<String> raw = new ArrayList<>();
    while (record.at < record.end()) {
      sources.add(context.cite(record.readLong()));
      raw.add(record.readText());
    }
    raw.removeIf(String::isEmpty);
    Caller caller = row == Roster.PERSON ? null : Caller.of(row, context.roster());
    // A log may name a client by its host name or a hash, which no address mask would catch.
    String client =
        address.isIp()
            ? address.toString()
            : clientName.isEmpty() ? null : hideClientNames ? "masked" : clientName;
    return new Evidence(
        Times.second(record.time()),
        client,
        host.isEmpty() ? null : host,
        method.isEmpty() ? null : method,
        url,
        status,
        size < 0 ? null : size,
        agent,
        caller == null ? null : caller.crawler().name(),
        caller == null ? null : caller.identity(),
        caller == null ? null : verdict,
        ruleLine == 0 ? null : ruleLine,
        caller == null || reason.isEmpty() ? null : reason,
        sources,
        rule.isEmpty() ? null : rule,
        caller == null ? null : caller.role(),
        fleet.isEmpty() ? null : fleet,
        raw,
        extras);
  }
}
