package logaudit.judge;

import java.io.Serializable;
import java.util.List;
import logaudit.base.Address;
import logaudit.base.TimeRange;
import logaudit.base.TopList;
import logaudit.crawler.Crawler;
import logaudit.identity.ClaimSeen;
import logaudit.identity.ClaimedAddress;
import logaudit.identity.Verifier;
import logaudit.ingest.Layout;
import logaudit.ingest.ReadLogs;
import logaudit.ingest.Settings;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyWorker;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;

/** The pairs of a known crawler's name and an address that --verify should ask about. */
final class ClaimsToVerify {
  private ClaimsToVerify() {}

  /** {@code crawler} is an index in the table. The busiest comes first. */
  private record Pair(int crawler, Address address, long lines, long first, long last)
      implements Serializable, Comparable<Pair> {
    @Override
    public int compareTo(Pair other) {
      int order =
          lines != other.lines
              ? Long.compare(other.lines, lines)
              : Integer.compare(crawler, other.crawler);
      return order != 0 ? order : address.compareTo(other.address);
    }
  }

  static List<ClaimSeen> busiest(Runner runner, ReadLogs logs, Settings settings) {
    Runner.Records pairs =
        runner.run(logs.records(), collect(logs.layout(), settings.range())).records();
    Stage<TopList<Pair>> count =
        (out, budget, temp) ->
            new KeyWorker<>(new TopList<Pair>(Verifier.MAX_CALLERS)) {
              @Override
              protected void readKey(Cursor record) {
                int crawler = (int) record.subkey();
                Address address = new Address(record.readLong(), record.readLong());
                Span lines = countKey();
                result.offer(
                    new Pair(crawler, address, lines.records(), lines.first(), lines.last()));
              }
            };
    List<Pair> busiest = runner.run(pairs, count).summary().items();
    pairs.discard();
    List<Crawler> known = settings.table().all();
    return busiest.stream()
        .map(
            pair ->
                new ClaimSeen(
                    new ClaimedAddress(known.get(pair.crawler).name(), pair.address),
                    pair.first,
                    pair.last))
        .toList();
  }

  private static Stage<NoSummary> collect(Layout layout, TimeRange range) {
    return (out, budget, temp) ->
        layout.forEachLine(
            (record, line) -> {
              if (line.claim >= 0 && !line.clientUnknown && range.contains(line.stamp)) {
                out.begin(line.client, line.claim, line.stamp, 0, 2 * Long.BYTES);
                out.putLong(line.clientHigh);
                out.putLong(line.clientLow);
                out.end();
              }
            });
  }
}
