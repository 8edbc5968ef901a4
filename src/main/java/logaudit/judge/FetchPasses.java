package logaudit.judge;

import java.util.BitSet;
import logaudit.base.Hashes;
import logaudit.crawler.Crawler;
import logaudit.dedup.Request;
import logaudit.ingest.Layout;
import logaudit.robots.RobotsPath;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyWorker;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;

/** Finds the crawlers' fetches of /robots.txt, which all lie in one partition, and orders them. */
final class FetchPasses {
  private FetchPasses() {}

  static FetchHistory run(Runner runner, Runner.Records lines, Layout layout, Context context) {
    BitSet partition = new BitSet();
    partition.set(Cursor.partitionOf(Hashes.of(RobotsPath.PATH)));
    Runner.Records fetches = runner.run(lines, partition, collect(layout, context)).records();
    FetchHistory history = runner.run(fetches, follow(context)).summary();
    fetches.discard();
    return history.conclude(context.sites());
  }

  private static Stage<NoSummary> collect(Layout layout, Context context) {
    return (out, budget, temp) ->
        new FoldWorker<>(layout, context) {
          @Override
          protected boolean wants(Request request) {
            byte[] target = request.line.target;
            return target != null && RobotsPath.is(target);
          }

          @Override
          protected void take(Judged judged) {
            Site site = judged.site;
            if (site != null && Fetch.isOne(judged)) {
              Request request = judged.request;
              long key = Hashes.of(1, site.index());
              out.begin(key, site.index(), request.time, request.position, 3 * Long.BYTES);
              out.putInt(judged.crawlerIndex);
              out.putInt(request.line.status);
              out.putLong(request.line.size);
              out.putLong(request.line.lane.layer());
              out.end();
            }
          }

          @Override
          public NoSummary finish() {
            return NoSummary.NONE;
          }
        };
  }

  private static Stage<FetchHistory> follow(Context context) {
    return (out, budget, temp) ->
        new KeyWorker<>(new FetchHistory()) {
          @Override
          protected void readKey(Cursor record) {
            Site site = context.sites().all().get((int) record.subkey());
            do {
              Crawler crawler = context.roster().get(record.readInt());
              int status = record.readInt();
              long size = record.readLong();
              Fetch fetch =
                  new Fetch(
                      crawler, record.time(), status, size, record.readLong(), record.position());
              result.add(site, context.settings().range(), fetch);
            } while (nextOfKey());
          }
        };
  }
}
